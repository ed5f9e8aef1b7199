"""The rows under the header, in batches, with their shape checked."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice, repeat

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
    """Gives batches of rows that hold every needed column, with each row's number."""

    def __init__(self, header: Header, needed: Sequence[Column]) -> None:
        self._header, self._needed = header, needed
        self._width, self._is_text = len(header.cells), header.sheet.delimiter is not None
        self._doubts: dict[Phrase, int] = {}  # each kind, and the first row that has it

    def __iter__(self) -> Iterator[tuple[Batch, Sequence[int]]]:
        sheet, done = self._header.sheet, self._header.row
        for batch in sheet.even_batches(done, self._width):
            if not (batch and self._has_every_truth(batch)):
                yield from self._row_by_row(done)
                return
            first, done = done + sheet.first_number, done + len(batch.cells) // batch.width
            yield batch, range(first, done + sheet.first_number)

    def notes(self) -> list[str]:
        """What may have been misread, although it is valid CSV."""
        return [_(note, row=row) for note, row in self._doubts.items()]

    def _row_by_row(self, done: int) -> Iterator[tuple[Batch, Sequence[int]]]:
        sheet, width = self._header.sheet, self._width
        rest, first = islice(sheet.rows(), done, None), done + sheet.first_number
        while rows := list(islice(rest, batch_size(width))):
            numbers: Sequence[int] = range(first, first + len(rows))
            first += len(rows)
            batch = Batch(list(chain.from_iterable(rows)), width)
            is_even = set(map(len, rows)) == {width}
            if sheet.is_grid and not (is_even and self._has_every_truth(batch)):
                kept = {n: row for n, row in zip(numbers, rows, strict=True) if not is_blank(row)}
                rows, numbers = list(kept.values()), list(kept)
                for number, row in kept.items():
                    if len(row) != width:
                        self._check_uneven(row, number)
                padded = (islice(chain(row, repeat("")), width) for row in rows)
                batch = Batch(list(chain.from_iterable(padded)), width)
            if sheet.has_quotes:
                self._look_for_swallowed_rows(rows, numbers)
            if rows:
                yield batch, numbers

    def _has_every_truth(self, batch: Batch) -> bool:
        return all(map(trimmed, set(self._needed[0].cells(batch))))  # the truth has few values

    def _check_uneven(self, row: Row, number: int) -> None:
        for column in sorted(self._needed, key=lambda column: column.index):
            if column.index >= len(row):
                raise column.empty(number)
        if not self._is_text:  # a workbook's cells cannot slip into the next column
            return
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
