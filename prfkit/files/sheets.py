"""A grid of text cells, whatever file it came from, and how messages point into it."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from ..text import _

Row = Sequence[str]
TOP_ROWS = 200
INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\x1a"))


@dataclass(frozen=True, kw_only=True)
class Sheet:
    """A worksheet, or a text file split at one delimiter. Empty rows are kept, to count them."""

    rows: Callable[[], Iterator[Row]]
    top: list[Row]  # the first rows, to look for the header in
    name: str | None = None
    encoding: str | None = None
    delimiter: str | None = None
    notes: Sequence[str] = ()


def trimmed(cell: str) -> str:
    return cell.translate(INVISIBLE).strip()


def is_blank(row: Row) -> bool:
    return not trimmed("".join(row))


def printable(text: str) -> str:
    r"""Text from a file, without the control codes that a terminal would obey.

    >>> printable("<b>\x1b[2J")
    '<b>\\x1b[2J'
    """
    controls = "[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
    return re.sub(controls, lambda code: repr(code[0])[1:-1], text)


def quoted(*texts: str, most: int = 30) -> str:
    """Cells or names for a message, cut short where they are long or many."""
    shown = [f"'{printable(text[:60])}{'…' * (len(text) > 60)}'" for text in texts[:most]]
    return ", ".join(shown + ["…"] * (len(texts) > most))


def letter(index: int) -> str:
    """A column's name in a spreadsheet.

    >>> letter(0), letter(25), letter(26)
    ('A', 'Z', 'AA')
    """
    return (letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


@dataclass(frozen=True)
class Column:
    index: int
    name: str

    def __str__(self) -> str:
        return f"{letter(self.index)} ({quoted(self.name)})"

    def fault(self, row: int, problem: str) -> ValueError:
        return ValueError(
            _("Row {row}, column {column}: {problem}", row=row, column=self, problem=problem)
        )

    def empty(self, row: int) -> ValueError:
        return self.fault(row, _("the cell is empty. Fill it in, or delete the row."))
