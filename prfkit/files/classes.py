"""Gather the ways that people type a label into at most two classes."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ..labels import Array, plain
from ..text import _
from .numbers import number_in
from .sheets import Column, quoted, trimmed

SPREADSHEET_ERROR = re.compile(r"#(N/A|NV|\S+[!?])|#{3,}|Err:\d+", re.IGNORECASE)

Meaning = int | float | str


def meaning_of(cell: str) -> Meaning:
    """What is the same in all spellings of one label.

    >>> [meaning_of(cell) for cell in ["TRUE", "1.0", " Ｙes", "None"]]
    [1, 1, 'yes', 'none']
    """
    text = "".join(plain(trimmed(cell)).split())
    if text in ("false", "true"):
        return int(text == "true")
    number = number_in(text)
    if number is None or math.isinf(number) or abs(number) >= 2**53:
        return text
    return int(number) if number.is_integer() else number


@dataclass
class Class:
    """One label, as it was first spelled, and where."""

    spelling: str
    column: Column
    row: int
    count: int = 0
    columns: set[Column] = field(default_factory=set)


class Classes:
    """Collects the columns of labels, a batch of cells at a time."""

    def __init__(self, truth: Column, pred: Column | None) -> None:
        self._pred = pred
        self._batches: dict[Column, list[Array]] = {c: [] for c in (truth, pred) if c}
        self._classes: dict[Meaning, Class] = {}
        self._codes: dict[str, int] = {}  # each spelling's place in _classes

    def add(self, column: Column, cells: Sequence[str], rows: Sequence[int]) -> None:
        for cell in dict.fromkeys(cells):
            if cell not in self._codes:
                self._learn(cell, column, rows[cells.index(cell)])
        codes = np.fromiter(map(self._codes.__getitem__, cells), np.intp, len(cells))
        for found, count in zip(self._classes.values(), np.bincount(codes), strict=False):
            if count:
                found.count += count
                found.columns.add(column)
        self._batches[column].append(codes.astype(np.uint8))

    def require_two(self) -> None:
        if len(self._classes) <= 2:
            return
        classes = self._classes.values()
        for meaning, found in self._classes.items():
            if isinstance(meaning, float) and found.column == self._pred:
                problem = _(
                    "{cell} looks like a score, not a label. If the column holds scores, "
                    "name it with --score (in Python, score=).",
                    cell=quoted(found.spelling),
                )
                raise found.column.fault(found.row, problem)
        sides = [
            f"{quoted(column.name)}: "
            + quoted(*(found.spelling for found in classes if column in found.columns), most=5)
            for column in self._batches
        ]
        odd = sorted(classes, key=lambda found: -found.count)[2]
        problem = _(
            "{cell} is a third label ({sides}). Use the same two throughout: "
            "correct the cell, or delete the row.",
            cell=quoted(odd.spelling),
            sides="; ".join(sides),
        )
        raise odd.column.fault(odd.row, problem)

    def labels(self) -> dict[Meaning, str]:
        """Each label's value in the arrays, with its spelling in the file."""
        are_numbers = not any(isinstance(meaning, str) for meaning in self._classes)
        return {
            meaning if are_numbers else found.spelling: found.spelling
            for meaning, found in self._classes.items()
        }

    def array(self, column: Column) -> Array:
        values = list(self.labels())
        kind = object if isinstance(values[0], str) else None  # a pointer a row, however long
        return np.array(values, dtype=kind).take(np.concatenate(self._batches[column]))

    def _learn(self, cell: str, column: Column, row: int) -> None:
        spelling = trimmed(cell)
        if not spelling:
            raise column.empty(row)
        if SPREADSHEET_ERROR.fullmatch(spelling):
            problem = _(
                "{cell} is a spreadsheet error. Mend the formula, or delete the row.",
                cell=quoted(spelling),
            )
            raise column.fault(row, problem)
        meaning = meaning_of(cell)
        self._classes.setdefault(meaning, Class(spelling, column, row))
        self._codes[cell] = list(self._classes).index(meaning)
