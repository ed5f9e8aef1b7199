"""The rows under the header, in batches, with their shape checked."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice

from ..text import Phrase, _
from .headers import Header
from .sheets import Batch, Column, Row, batch_size, is_blank, letter, quoted, trimmed

UNEVEN = Phrase(
    "Row {row} is the first with more or fewer cells than the header. "
    "Such rows were counted: check that their cells are under the right names."
)
SWALLOWED = Phrase(
    "Row {row} has a quoted cell that runs over several lines, which count as one row. "
    "If they are separate examples, remove the quotation marks."
)


class Body:
    """Gives batches of rows as wide as the header, with each row's number.

    `filled` is a column that no example leaves empty: it makes empty rows quick to find.
    """

    def __init__(self, header: Header, filled: Column) -> None:
        self._header, self._filled, self._width = header, filled, len(header.cells)
        self._doubts: dict[Phrase, int] = {}  # each kind, and the first row that has it

    def __iter__(self) -> Iterator[tuple[Batch, Sequence[int]]]:
        sheet, width, above = self._header.sheet, self._width, self._header.row
        rest, first = islice(sheet.rows(), above, None), above + sheet.first_number
        while rows := list(islice(rest, batch_size(width))):
            numbers: Sequence[int] = range(first, first + len(rows))
            first += len(rows)
            batch: Batch = []
            with suppress(ValueError):  # the rows differ in width
                batch = list(zip(*rows, strict=True))
            if len(batch) != width or not all(map(trimmed, set(self._filled.cells(batch)))):
                kept = {
                    number: row
                    for number, row in zip(numbers, rows, strict=True)
                    if row and not (sheet.is_grid and is_blank(row))
                }
                rows, numbers = [self._fitted(row, n) for n, row in kept.items()], list(kept)
                batch = list(zip(*rows, strict=True))
            if sheet.has_quotes:
                self._look_for_swallowed_rows(rows, numbers)
            if rows:
                yield batch, numbers

    def rows(self) -> Iterator[tuple[int, Row]]:
        for batch, numbers in self:
            yield from zip(numbers, zip(*batch, strict=True), strict=True)

    @property
    def names(self) -> Row:
        return self._header.cells

    def notes(self) -> list[str]:
        """What may have been misread, although it is valid CSV."""
        return [_(note, row=row) for note, row in self._doubts.items()]

    def _fitted(self, row: Row, number: int) -> Row:
        # A workbook's cells cannot slip into the next column.
        if len(row) != self._width and self._header.sheet.delimiter:
            self._check_uneven(row, number)
        return [*row[: self._width], *[""] * (self._width - len(row))]

    def _check_uneven(self, row: Row, number: int) -> None:
        for index in range(self._width, len(row)):
            if not is_blank([row[index]]):
                raise ValueError(
                    _(
                        "Row {row}, column {column}: {cell} lies beyond the header. "
                        "If a cell contains {delimiter}, put that cell in double quotes.",
                        row=number,
                        column=letter(index),
                        cell=quoted(row[index]),
                        delimiter=repr(self._header.sheet.delimiter),
                    )
                )
        self._doubts.setdefault(UNEVEN, number)

    def _look_for_swallowed_rows(self, rows: list[Row], numbers: Sequence[int]) -> None:
        """Two stray quotes turn all the rows between them into one cell."""
        text, delimiter = "".join(chain.from_iterable(rows)), self._header.sheet.delimiter
        if delimiter and SWALLOWED not in self._doubts and ("\n" in text or "\r" in text):
            for number, row in zip(numbers, rows, strict=True):
                lines = "".join(row).splitlines()
                if len(lines) > 1 and any(cell.count(delimiter) >= self._width - 1 for cell in row):
                    self._doubts.setdefault(SWALLOWED, number)
