"""One lesson as the blocks of a page: prose, code with its stored output, and questions."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count

import nbformat
from markupsafe import Markup
from nbformat import NotebookNode

from .. import build
from ..editions import Edition
from ..items import OPTION, Item
from . import cells, markup
from .questions import Question

DRAWING = re.compile(r"(ax = pk\.plots|pk\.widgets)\..*")  # a book shows just the picture
WIDGET = re.compile(r"\binteract\(|\.upload\(")  # only a kernel can run these
BLANK = re.compile(r"(?m)^(\w+) = \.\.\.$")


@dataclass
class Block:
    html: Markup
    question: Question | None = None
    needs_notebook: bool = False


@dataclass
class Chapter:
    edition: Edition
    number: str
    title: str  # without the number
    blocks: list[Block]

    @property
    def link(self) -> str:
        return f"{self.edition.source.stem}.html"

    @property
    def counted(self) -> list[Question]:
        return [x.question for x in self.blocks if x.question and not x.question.needs_notebook]

    @property
    def summary(self) -> str:
        """Its opening paragraph."""
        found = re.search(r"(?s)<p>.*?</p>", self.blocks[0].html)
        return Markup(found[0]).striptags() if found else self.title

    def sections(self, with_answers: bool = False) -> list[tuple[str, str, Markup]]:
        """The id, the heading and the text of each, the opening first."""
        html = "".join(
            x.question.asking + x.question.fold * with_answers if x.question else x.html
            for x in self.blocks
        )
        opening, *rest = re.split(r'<h2 id="(section-\d+)">(.*?)</h2>', html)
        parts = ["", self.title, opening, *rest]
        return [
            (parts[n], Markup(parts[n + 1]).striptags(), Markup(parts[n + 2]))
            for n in range(0, len(parts), 3)
        ]


def chapter_of(edition: Edition, has_python: bool) -> Chapter:
    """In the current language, which must be the edition's."""
    if not build.is_current(edition):
        raise ValueError(f"{edition.path.name} is out of date: run `make notebooks` first.")
    blocks, numbers = list(_blocks(edition, has_python)), count(1)
    for block in blocks:
        html = re.sub("<h2[^>]*>", lambda _: f'<h2 id="section-{next(numbers)}">', block.html)
        block.html = Markup(re.sub("<h1.*</h1>", "", html))  # the template sets the title
    number = edition.source.name[:2]
    return Chapter(edition, number, re.sub(rf"^{number}\W+", "", edition.title), blocks)


def _blocks(edition: Edition, has_python: bool) -> Iterator[Block]:
    notebook = nbformat.read(edition.path, as_version=4)
    stored = (cell.outputs for cell in notebook.cells if cell.cell_type == "code")
    for part in edition.lesson.flow:
        text = part.shown if isinstance(part, Item) else part
        shown = list(text.cells(edition.language, solved=False, medium="web"))
        for cell in (x for x in shown if x.cell_type == "code"):
            cell.outputs = next(stored)
        if isinstance(part, Item):
            yield Block(Markup(), _question(edition, part, shown, has_python))
        else:
            yield from map(_block, shown)


def _block(cell: NotebookNode) -> Block:
    if cell.cell_type == "markdown":
        return Block(markup.prose(OPTION.sub("", cell.source)))
    html = Markup() if DRAWING.fullmatch(cell.source) else markup.code(cell.source)
    if WIDGET.search(cell.source):
        return Block(html, needs_notebook=True)
    box = Markup('<div class="output">{}</div>')
    return Block(html + Markup().join(box.format(markup.output(x)) for x in cell.outputs))


def _question(
    edition: Edition, item: Item, shown: list[NotebookNode], has_python: bool
) -> Question:
    own = [cell for cell in shown if cell.cell_type == "code"][-1]
    code, kind = cells.around_check(own.source)[0], item.data["kind"]
    question = Question(item.id, item.data, own.outputs.pop().data["text/html"])
    question.needs_notebook = kind != "choice" and (
        item.id not in cells.solved_in_a_browser(replace(edition, language="en"))
        or (kind != "number" and not has_python)
    )
    own.source = BLANK.sub("", code).strip()  # what it holds beside its blanks
    if kind != "choice" and has_python and not question.needs_notebook:
        question.python = cells.solved(edition)[1][item.id]
        if own.source:
            question.starter, own.source = code, ""
        else:
            question.blanks = BLANK.findall(code)
    question.prompt = Markup().join(_block(cell).html for cell in shown if cell.source)
    return question
