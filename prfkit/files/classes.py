"""Gather the ways that people type a label into classes, and tell a class from a slip."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from ..inputs import Array, plain
from ..text import _
from .numbers import number_in
from .options import option
from .sheets import Column, quoted, trimmed

SPREADSHEET_ERROR = re.compile(r"#(N/A|NV|\S+[!?])|#{3,}|Err:\d+", re.IGNORECASE)
MISSING = {"na", "n/a", "nan", "null", "?", "-", ".", "<na>", "\\n"}
MOST_LABELS = 1000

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
    """Collects columns that share their labels, a batch of cells at a time. The truth is first."""

    def __init__(self, *columns: Column) -> None:
        self._batches: dict[Column, list[Array]] = {column: [] for column in columns}
        self._classes: dict[Meaning, Class] = {}
        self._codes: dict[str, int] = {}  # each spelling's place in _classes

    def add(self, column: Column, cells: Sequence[str], rows: Sequence[int]) -> None:
        try:
            codes = np.fromiter(map(self._codes.__getitem__, cells), np.uint16, len(cells))
        except KeyError:
            codes = None
        if codes is None:
            for cell, row in zip(cells, rows, strict=True):
                if cell not in self._codes:
                    self._learn(cell, column, row)
            codes = np.array([self._codes[cell] for cell in cells], np.uint16)
        self._batches[column].append(codes)

    def check(self) -> Iterator[str]:
        """Refuse a stray third label. Among three or more real classes, point out the odd ones."""
        if len(self._classes) <= 2:
            return
        for column, batches in self._batches.items():
            counts = np.bincount(np.concatenate(batches)).tolist()
            for found, count in zip(self._classes.values(), counts, strict=False):
                found.count += count
                found.columns |= {column} if count else set()
        self._reject_scores()
        real = self._real_classes()
        truth, *said = (
            {m for m, found in self._classes.items() if c in found.columns} for c in self._batches
        )
        is_comparable = all(len((side - truth) & real) <= len(side & truth) > 0 for side in said)
        if not is_comparable or max(len(side & real) for side in (truth, *said)) < 3:
            raise self._third_label(real)
        odd = [
            found
            for meaning, found in self._classes.items()
            if meaning not in real or len(found.columns) < min(2, len(self._batches))
        ]
        if odd:
            problem = _(
                "{labels} is rare, marks a gap, or is in one column only. "
                "It was counted as a class: check that it is one.",
                labels=quoted(*(found.spelling for found in odd), most=5),
            )
            yield str(odd[0].column.fault(odd[0].row, problem))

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

    def spellings(self, column: Column) -> Array:
        names = np.array([found.spelling for found in self._classes.values()], dtype=object)
        return names.take(np.concatenate(self._batches[column]))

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
        if len(self._classes) > MOST_LABELS:
            if isinstance(meaning, float) and column != next(iter(self._batches)):
                raise _score_as_label(self._classes[meaning])
            raise ValueError(
                _(
                    "Column {column} has more than {most} different values. It may be an ID or "
                    "a score: choose a column of labels.",
                    column=column,
                    most=f"{MOST_LABELS:,}",
                )
            )

    def _real_classes(self) -> set[Meaning]:
        """Those that are both true and predicted, or else too common to be slips."""
        common = max(5, max(found.count for found in self._classes.values()) / 100)
        return {
            meaning
            for meaning, found in self._classes.items()
            if meaning not in MISSING and found.count >= (3 if len(found.columns) > 1 else common)
        }

    def _reject_scores(self) -> None:
        truth = next(iter(self._batches))
        only_said = {m: found for m, found in self._classes.items() if truth not in found.columns}
        is_scale = len(only_said) > 2 >= len(self._classes) - len(only_said)
        for meaning, found in only_said.items():
            if isinstance(meaning, float) or (is_scale and isinstance(meaning, int)):
                raise _score_as_label(found)

    def _third_label(self, real: set[Meaning]) -> ValueError:
        classes = self._classes.values()
        sides = "; ".join(
            f"{quoted(column.name)}: "
            + quoted(*(found.spelling for found in classes if column in found.columns), most=5)
            for column in self._batches
        )
        if len(real) > 2:
            return ValueError(
                _("The columns have different labels ({sides}). Use the same in each.", sides=sides)
            )
        ranked = sorted(self._classes, key=lambda m: (m in MISSING, -self._classes[m].count))
        odd = self._classes[ranked[2]]
        problem = _(
            "{cell} is a third label ({sides}). Use the same two throughout: "
            "correct the cell, or delete the row.",
            cell=quoted(odd.spelling),
            sides=sides,
        )
        return odd.column.fault(odd.row, problem)


def _score_as_label(found: Class) -> ValueError:
    problem = _(
        "{cell} looks like a score, not a label. If the column holds scores, name it with "
        "{option}.",
        cell=quoted(found.spelling),
        option=option("score"),
    )
    return found.column.fault(found.row, problem)
