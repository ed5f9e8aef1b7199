"""A grid of text cells, whatever file it came from, and how messages point into it."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..inputs import first_few
from ..text import Phrase, _

Row = Sequence[str]
Batch = Sequence[Sequence[str]]  # some rows, turned into columns
TOP_ROWS = 200
MOST_COLUMNS = 1_000_000
# How a message points to a row, as the reader's own tool would.
ROWS, RECORDS = Phrase("Row {row}"), Phrase("Record {row}")
POSITIONS = Phrase("Position {row} (counting from 0)")
INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\x1a"))


class Formulas(NamedTuple):
    """A column's formulas, where their saved values are missing or all 0."""

    row: int  # the first such
    is_unsaved: bool  # certainly never worked out


@dataclass(frozen=True, kw_only=True)
class Sheet:
    """A worksheet, or a text file split at one delimiter. Empty rows are kept, to count them."""

    rows: Callable[[], Iterator[Row]]
    top: list[Row]  # the first rows, to look for the header in
    name: str | None = None
    encoding: str | None = None
    delimiter: str | None = None
    notes: Sequence[str] = ()
    has_quotes: bool = False
    counting: Phrase = ROWS
    formulas: Callable[[int], Mapping[int, Formulas]] = field(default=lambda _below: {})

    @property
    def is_grid(self) -> bool:
        """Whether it may have titles and empty rows. Otherwise its first row is its header."""
        return self.counting is ROWS

    @property
    def first_number(self) -> int:
        """What messages call its first row."""
        return {ROWS: 1, RECORDS: 0, POSITIONS: -1}[self.counting]


def top_of(rows: Iterable[Row]) -> list[Row]:
    """The first rows, and fewer where they are thousands of cells wide."""
    top: list[Row] = []
    cells = 0
    for row in rows:
        if len(row) > MOST_COLUMNS:
            problem = _(
                "A row has more than the limit of {limit} cells. Keep only the columns you need.",
                limit=f"{MOST_COLUMNS:,}",
            )
            raise ValueError(problem)
        top.append(row)
        cells += len(row)
        if len(top) == TOP_ROWS or (len(top) >= 20 and cells > 500_000):
            break
    return top


def batch_size(width: int) -> int:
    """The rows to hold at once, so that any file takes little more memory than its arrays."""
    # With more than a few hundred lists alive, Python's garbage collector keeps walking them.
    return max(1, min(256, 100_000 // max(width, 1)))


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
    shown = (f"'{printable(text[:60])}{'…' * (len(text) > 60)}'" for text in texts)
    return ", ".join(first_few(shown, most))


def shown(label: object) -> str:
    """A label from the file, fit to head a row."""
    return quoted(str(label))[1:-1]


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
    counting: Phrase = field(default=ROWS, compare=False)

    def __str__(self) -> str:
        if self.counting is not ROWS:
            return quoted(self.name)
        return f"{letter(self.index)} ({quoted(self.name)})"

    def cells(self, batch: Batch) -> Sequence[str]:
        return batch[self.index]

    def fault(self, row: int, problem: str) -> ValueError:
        place = _(self.counting, row=row)
        return ValueError(
            _("{place}, column {column}: {problem}", place=place, column=self, problem=problem)
        )

    def empty(self, row: int) -> ValueError:
        return self.fault(row, _("the cell is empty. Fill it in, or delete the row."))
