"""What Python in a browser needs in order to judge an answer, and which answers it can judge."""

import ast
import json
import subprocess
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from ..editions import Edition
from ..items import Item

BUILT_IN = ["abs", "float", "int", "len", "max", "min", "round", "sum"]
# Each model answer is tried without the libraries that a browser lacks, and the verdict printed.
TRIAL = """
import json, sys
sys.path.append(sys.argv[1])
import answering
sys.modules.update(dict.fromkeys(answering.ABSENT))
for request in sys.stdin:
    print(json.loads(answering.answer(request))["status"])
"""


def around_check(cell: str) -> tuple[str, str]:
    """The code above a question's `pk.check`, and the answer that it passes."""
    match ast.parse(cell).body[-1]:
        case ast.Expr(ast.Call(args=[_id, answer])) as check:
            return "\n".join(cell.split("\n")[: check.lineno - 1]).rstrip(), ast.unparse(answer)
    raise ValueError(f"End this cell with its pk.check(…):\n{cell}")


@cache
def solved(edition: Edition) -> tuple[list[str], dict[str, dict[str, Any]]]:
    """The lesson's code with its model answers, and where each question stands in it."""
    cells: list[str] = []
    questions = {}
    for part in edition.lesson.flow:
        text = part.shown if isinstance(part, Item) else part
        cells += [x.source for x in text.cells("en", solved=True) if x.cell_type == "code"]
        if isinstance(part, Item):
            cells[-1], answer = around_check(cells[-1])
            variables = sorted({*BUILT_IN, *_defined("\n".join(cells))})
            questions[part.id] = {"place": len(cells) - 1, "answer": answer, "variables": variables}
    return cells, questions


def _defined(code: str) -> Iterator[str]:
    for node in ast.walk(ast.parse(code)):
        match node:
            case ast.Name(name, ast.Store()) | ast.FunctionDef(name):
                yield name
            case ast.alias(name, asname):
                yield asname or name


def model_answers(edition: Edition) -> Iterator[dict[str, Any]]:
    """What the page would send to `answering` for each question, answered rightly."""
    cells, questions = solved(edition)
    for name, asks in questions.items():
        *above, code = cells[: asks["place"] + 1]
        yield {"id": name, "above": above, "code": code, "answer": asks["answer"], "tries": 0}


@cache
def solved_in_a_browser(edition: Edition) -> set[str]:
    requests = list(model_answers(edition))
    done = subprocess.run(
        [sys.executable, "-c", TRIAL, str(Path(__file__).parent)],
        input="\n".join(map(json.dumps, requests)),
        cwd=edition.course.notebooks,
        capture_output=True,
        encoding="utf-8",
        timeout=600,
        check=True,
    )
    verdicts = zip(requests, done.stdout.split(), strict=True)
    return {request["id"] for request, status in verdicts if status == "right"}
