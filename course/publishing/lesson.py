"""A lesson's source, cut at its ::: lines into prose and questions."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from prfkit.exercises import bank

from .items import FIELDS, Item, Part
from .sources import Text

COLONS = re.compile(r"\s*[:：]{2,}")  # one short, or full-width, is still meant as :::
OPENERS = ("question", "guess")


@dataclass(frozen=True)
class Lesson:
    path: Path
    flow: list[Text | Item]  # what the reader meets, in order
    retired: list[Item]  # what only older notebooks, or other courses, ask

    @property
    def number(self) -> str:
        return self.path.name[:2]

    @property
    def asked(self) -> list[Item]:
        return [part for part in self.flow if isinstance(part, Item)]

    def cells(self, language: str, **edition: Any) -> Iterator[NotebookNode]:
        for part in self.flow:
            yield from (part.shown if isinstance(part, Item) else part).cells(language, **edition)

    def data(self) -> dict[str, Any]:
        """What `pk.check` reads."""
        items = [*self.asked, *self.retired]
        return {
            "format": bank.FORMAT,
            "asked": [item.name for item in self.asked],
            "formerly": {name: item.name for item in items for name in item.former_names},
            "questions": {item.name: item.data for item in items},
        }


def read(path: Path) -> Lesson:
    return parsed(Text.read(path))


@cache
def parsed(source: Text, earlier: frozenset[str] | None = None) -> Lesson:
    """Given the lessons that come `earlier`, it asks no question that needs another."""
    flow: list[Text | Item] = []
    retired: list[Item] = []
    is_retired, names = False, set[str]()
    for piece in pieces(source):
        if isinstance(piece, Part):
            is_retired |= piece.name == "retired"
            flow += [] if is_retired else [piece.text]
            continue
        item = Item(source.path.name[:2], piece[0], piece[1:]).with_blanks_filled()
        for name in item.name, *item.former_names:
            if name in names:
                raise piece[0].mistake(f"Another question is called {name}. Choose a new name.")
            names.add(name)
        is_ready = earlier is None or item.needs <= earlier
        (flow if is_ready and not is_retired else retired).append(item)
    return Lesson(source.path, flow, retired)


def pieces(source: Text, fields: tuple[str, ...] = FIELDS) -> Iterator[Part | list[Part]]:
    """Each stretch of the lesson's own text, and each question as a list of its parts."""
    question: list[Part] = []
    for part in _parts(source):
        if part.name not in (*OPENERS, *fields, "retired", ""):
            known = ", ".join([*OPENERS, *fields, "retired"])
            raise part.mistake(f"::: {part.name} is not known. Write one of: {known}.")
        if part.name in fields:
            if not question:
                raise part.mistake(
                    f"::: {part.name} belongs to a question. Put it between ::: question NAME and "
                    "the ::: that closes it."
                )
            question.append(part)
            continue
        if question and part.name:
            raise _unclosed(question[0])
        if question:
            yield question
        question = [part] if part.name in OPENERS else []
        if not question:
            yield part
    if question:
        raise _unclosed(question[0])


def _unclosed(opening: Part) -> ValueError:
    return opening.mistake("This question is never closed. End it with a line that is just :::")


def _parts(source: Text) -> Iterator[Part]:
    """Each ::: line outside code, with the text below it."""
    head, first, lines, fence = "", 0, list[str](), ("", 0)

    def part() -> Part:
        name, argument, *_ = *head.split(maxsplit=1), "", ""  # any space, a Japanese one too
        return Part(name, argument.strip(), Text(source.path, first + 1, "\n".join(lines)))

    for number, line in enumerate(source.markdown.split("\n"), start=1):
        if ticks := re.match("`{3,}", line):
            if not fence[0]:
                fence = ticks[0], number
            elif line.strip() == fence[0]:
                fence = "", 0
            elif ticks[0] == fence[0]:
                break
        if fence[0] or not (colons := COLONS.match(line)):
            lines.append(line)
            continue
        yield part()
        head, first, lines = line[colons.end() :].strip(), number, []
    if fence[0]:
        fix = f"This code is never closed. End it with a line that is just {fence[0]}"
        raise Text(source.path, fence[1], "").mistake(fix)
    yield part()
