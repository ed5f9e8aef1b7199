"""One lesson as the blocks of a page: prose, code with its stored output, and questions."""

import ast
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import nbformat
from markupsafe import Markup
from nbformat import NotebookNode

from prfkit.exercises import Choice, find

from .. import build, lesson
from ..editions import Edition
from ..items import OPTION
from . import markup

DRAWING = re.compile(r"(ax = pk\.plots|pk\.widgets)\..*")  # a book shows just the picture
BLANK = re.compile(r"(\w+) = \.\.\.")
# Each model answer is tried without the libraries that a browser lacks, and the verdict printed.
TRIAL = """
import json, sys
import answering
sys.modules.update(dict.fromkeys(answering.ABSENT))
for request in sys.stdin:
    print(json.loads(answering.answer(request))["status"])
"""


@dataclass
class Question:
    id: str
    title: str
    kind: str  # "choice", "fields", "editor", or "notebook" where a browser cannot judge it
    code: str
    fold: Markup  # the answer and its picture, as the notebook stores them
    options: dict[str, Markup] = field(default_factory=dict)
    for_script: dict[str, Any] = field(default_factory=dict)

    @property
    def fields(self) -> list[str]:
        return BLANK.findall(self.code)


@dataclass
class Block:
    prose: Markup | None = None
    code: Markup | None = None
    outputs: list[Markup] = field(default_factory=list)
    question: Question | None = None
    needs_notebook: bool = False  # for a widget that only a kernel can run


def blocks_of(edition: Edition, has_python: bool) -> list[Block]:
    """In the current language, which must be the edition's."""
    if not build.is_current(edition):
        raise ValueError(f"{edition.path.name} is out of date: run `make notebooks` first.")
    stored = (x for x in nbformat.read(edition.path, as_version=4).cells if x.cell_type == "code")
    cells = edition.cells("web")
    blocks, place, options = [], 0, dict[str, Markup]()
    for cell in cells:
        if cell.cell_type == "markdown":
            options |= {x: markup.phrase(text) for x, text in OPTION.findall(cell.source)}
            blocks.append(Block(prose=markup.prose(OPTION.sub("", cell.source))))
            continue
        outputs = next(stored).outputs
        if check := _split(cell.source):
            question = _question(edition, place, *check, outputs[-1], options)
            if question.kind != "choice" and not has_python:
                question.kind = "notebook"
            shown = BLANK.sub("", question.code).strip() if question.kind == "choice" else ""
            earlier = [*map(markup.output, outputs[:-1])] if shown else []
            blocks.append(Block(None, markup.code(shown) if shown else None, earlier, question))
        else:
            is_widget = bool(re.search(r"\binteract\(|\.upload\(", cell.source))
            shown_outputs = [] if is_widget else [*map(markup.output, outputs)]
            code = None if DRAWING.fullmatch(cell.source) else markup.code(cell.source)
            blocks.append(Block(None, code, shown_outputs, None, is_widget))
        place, options = place + 1, {}
    return blocks


def solved_code(source: Path) -> list[str]:
    """Each code cell with its model answer, less the lines that only show or check something."""
    cells = _solved_cells(source)
    return [check[1] if (check := _split(cell.source)) else cell.source for cell in cells]


def _solved_cells(source: Path) -> list[NotebookNode]:
    return [x for x in lesson.read(source).cells("en", solved=True) if x.cell_type == "code"]


def _split(source: str) -> tuple[str, str, str] | None:
    """A question's id, the code above its check, and the check."""
    match ast.parse(source).body[-1]:
        case ast.Expr(
            ast.Call(ast.Attribute(attr="check"), [ast.Constant(str(name)), answer])
        ) as last:
            above = "\n".join(source.splitlines()[: last.lineno - 1]).rstrip()
            return name, above, f"pk.check({name!r}, {ast.unparse(answer)})"
    return None


def _question(
    edition: Edition,
    place: int,
    name: str,
    code: str,
    check: str,
    reply: NotebookNode,
    options: dict[str, Markup],
) -> Question:
    key, fold = find(name), re.search(r"(?s)<details.*</details>", reply.data["text/html"])
    assert key and fold
    question = Question(name, str(key.title), "choice", code, Markup(fold[0]), options)
    if isinstance(key, Choice):
        replies = {x: [key.reply(x, tries) for tries in range(3)] for x in key.replies}
        question.for_script = {"replies": replies, "isGuess": key.is_guess}
    elif name not in _judged_in_a_browser(edition.source):
        question.kind = "notebook"
    else:
        question.kind = "editor" if BLANK.sub("", code).strip() else "fields"
        question.for_script = {"check": check, "place": place}
    return question


@cache
def _judged_in_a_browser(source: Path) -> set[str]:
    requests = list(model_answers(source))
    done = subprocess.run(
        [sys.executable, "-c", TRIAL],
        input="\n".join(map(json.dumps, requests)),
        cwd=Path(__file__).parent,
        capture_output=True,
        encoding="utf-8",
        timeout=600,
        check=True,
    )
    verdicts = zip(requests, done.stdout.split(), strict=True)
    return {request["id"] for request, status in verdicts if status == "right"}


def model_answers(source: Path) -> Iterator[dict[str, Any]]:
    """What the page would send to `answering` for each question, answered rightly."""
    above = solved_code(source)
    for place, cell in enumerate(_solved_cells(source)):
        if check := _split(cell.source):
            asked = dict(zip(("id", "code", "check"), check, strict=True))
            yield asked | {"above": above[:place], "language": "en", "tries": 0}
