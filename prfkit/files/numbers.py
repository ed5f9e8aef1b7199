"""Numbers as spreadsheets write them: 0,95 and 95% and ０．９５ are all 0.95."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress

import numpy as np

from ..inputs import Array
from ..text import Phrase, _
from .sheets import INVISIBLE, Column, quoted, trimmed

FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
TO_ASCII = FULL_WIDTH | INVISIBLE | {ord("−"): ord("-")}
END = "\0"  # cells are joined by it, to be tidied all at once
MAYBE_THOUSANDS = re.compile(r"\0\s*[-+]?[1-9]\d{0,2}([.,])\d{3}\s*(?=\0)")
ALMOST_ONE = 1.001  # a probability may pass 1 by rounding
KINDS: dict[str, tuple[Callable[[Array], Array], Phrase]] = {
    "score": (
        lambda x: ~np.isnan(x),
        Phrase("{cell} is not a score. Write a plain number such as 0.85, or delete the row."),
    ),
    "confidence": (
        lambda x: (x >= 0) & (x <= ALMOST_ONE),
        Phrase("{cell} is not a probability. Write a number from 0 to 1, or a percentage with %."),
    ),
    "count": (
        lambda x: (x >= 0) & (x < 1e15) & (x == np.floor(x)),
        Phrase("{cell} is not a count. Write a whole number, 0 or more, with no separators."),
    ),
    "weight": (
        lambda x: (x >= 0) & (x < np.inf),
        Phrase("{cell} is not a weight. Write a finite number, 0 or more."),
    ),
}


def number_in(cell: str) -> float | None:
    """The cell's number, or None where it holds anything else.

    >>> [number_in(cell) for cell in ["0,95", "95 %", "９.５E-1", "nan"]]
    [0.95, 0.95, 0.95, None]
    """
    numbers = _numbers(_joined([cell]), 1)
    return None if numbers is None else float(numbers[0])


class Numbers:
    """Collects a column of scores, counts or weights, a batch of cells at a time."""

    def __init__(self, column: Column, role: str, *, expect_commas: bool) -> None:
        self._column, self._expect_commas = column, expect_commas
        self._is_valid, self._complaint = KINDS.get(role, KINDS["score"])
        self._batches: list[Array] = []
        self._decimal_marks: set[str] = set()  # those seen where they can mean nothing else
        self._doubts: dict[str, tuple[int, str]] = {}  # for each mark, the first cell like 1,234

    def add(self, cells: Sequence[str], rows: Sequence[int]) -> None:
        text = _joined(cells)
        numbers = _plain_numbers(cells, text)
        numbers = _numbers(text, len(cells)) if numbers is None else numbers
        if numbers is None:
            at = next(at for at, cell in enumerate(cells) if number_in(cell) is None)
            raise self._not_a_number(cells[at], rows[at])
        if not (is_valid := self._is_valid(numbers)).all():
            at = int(is_valid.argmin())
            raise self._not_a_number(cells[at], rows[at])
        self._batches.append(numbers)
        has_whole_part = (abs(numbers) >= 1).any()  # probabilities are spared the search
        doubtful = list(MAYBE_THOUSANDS.finditer(text)) if has_whole_part else []
        for mark in ".,":
            unclear = [match for match in doubtful if match[1] == mark]
            if mark not in self._decimal_marks and text.count(mark) > len(unclear):
                self._decimal_marks.add(mark)
            if unclear:
                at = text.count(END, 0, unclear[0].start())
                self._doubts.setdefault(mark, (rows[at], cells[at]))

    def array(self) -> Array:
        marks = self._decimal_marks or (set() if self._expect_commas else {"."})
        for mark, (row, cell) in self._doubts.items():
            if marks != {mark}:
                problem = _(
                    "in {cell}, the '{mark}' could mark decimals or thousands. Write all numbers "
                    "with one decimal mark and no thousands separator, or save the file as xlsx.",
                    cell=quoted(cell),
                    mark=mark,
                )
                raise self._column.fault(row, problem)
        return np.concatenate(self._batches)

    def _not_a_number(self, cell: str, row: int) -> ValueError:
        if not trimmed(cell):
            return self._column.empty(row)
        return self._column.fault(row, _(self._complaint, cell=quoted(cell)))


def _joined(cells: Sequence[str]) -> str:
    text = END + END.join(cells) + END
    return text if text.isascii() else text.translate(TO_ASCII)


def _numbers(text: str, count: int) -> Array | None:
    text = text.replace(",", ".")
    if "%" in text:
        text = re.sub(r"\s*%", "e-2", text)  # exact, where dividing by 100 would round twice
    cells = text.split(END)[1:-1]
    return _plain_numbers(cells, text) if len(cells) == count else None


def _plain_numbers(cells: Sequence[str], text: str) -> Array | None:
    if "_" not in text:  # Python would read 1_0 as 10
        with suppress(ValueError):
            numbers = np.array(cells, float)
            return None if np.isnan(numbers).any() else numbers
    return None
