"""Gather the ways that people type a label into classes, and tell a class from a slip."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations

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


def code_of(cell: str) -> Meaning:
    """The same, but a number with a spare zero stays text, since it may be a code or a version.

    >>> [code_of(cell) for cell in ["420", "0420", "1.0", "1.1", "1.10"]]
    [420, '0420', 1, 1.1, '1.10']
    """
    text = plain(trimmed(cell))
    return text if re.fullmatch(r"0\d+|\d+[.,]\d*[1-9]0+", text) else meaning_of(cell)


@dataclass
class Class:
    """One label, as it was first spelled, and where."""

    spelling: str
    column: Column
    row: int
    count: int = 0
    roles: set[str] = field(default_factory=set)


class Classes:
    """Collects columns that share their labels, a batch of cells at a time. The truth is first."""

    def __init__(self, columns: Mapping[str, Column], declared: Sequence[str] = ()) -> None:
        self._columns, self._declared = columns, declared
        self._key = code_of
        self._batches: dict[str, list[Array]] = {role: [] for role in columns}
        self._classes: dict[Meaning, Class] = {}
        self._codes: dict[str, int] = {}  # each spelling's place in _classes

    def add(self, role: str, cells: Sequence[str], rows: Sequence[int]) -> None:
        try:
            codes = np.fromiter(map(self._codes.__getitem__, cells), np.uint16, len(cells))
        except KeyError:
            codes = None
        if codes is None:
            for cell, row in zip(cells, rows, strict=True):
                if cell not in self._codes:
                    self._learn(cell, role, row)
            codes = np.array([self._codes[cell] for cell in cells], np.uint16)
        self._batches[role].append(codes)

    def check(self) -> Iterator[str]:
        """Refuse a stray third label. Among three or more real classes, point out the odd ones."""
        for role in self._batches:
            counts = np.bincount(self.codes(role)).tolist()
            for found, count in zip(self._classes.values(), counts, strict=False):
                found.count += count
                found.roles |= {role} if count else set()
        yield from self._merge_equal_numbers()
        if self._declared:
            self._reject_undeclared()
        if self._declared or len(self._classes) <= 2:
            return
        self._reject_scores()
        real = self._real_classes()
        truth, *said = (
            {m for m, found in self._classes.items() if role in found.roles}
            for role in self._batches
        )
        is_comparable = all(len((side - truth) & real) <= len(side & truth) > 0 for side in said)
        if not is_comparable or max(len(side & real) for side in (truth, *said)) < 3:
            raise self._third_label(real)
        odd = [
            found
            for meaning, found in self._classes.items()
            if meaning not in real or len(found.roles) < min(2, len(self._batches))
        ]
        if odd:
            problem = _(
                "{labels} is rare, marks a gap, or is in one column only. "
                "It was counted as a class: check that it is one.",
                labels=quoted(*(found.spelling for found in odd), most=5),
            )
            yield str(odd[0].column.fault(odd[0].row, problem + _or_refusal(odd[0].roles)))

    def labels(self) -> dict[Meaning, str]:
        """Each label's value in the arrays, with its spelling in the file."""
        are_numbers = not any(isinstance(meaning, str) for meaning in self._classes)
        return {
            meaning if are_numbers else found.spelling: found.spelling
            for meaning, found in self._classes.items()
        }

    def codes(self, role: str) -> Array:
        """Each row's place among the labels."""
        return np.concatenate(self._batches[role])

    def array(self, role: str) -> Array:
        values = list(self.labels())
        kind = object if isinstance(values[0], str) else None  # a pointer a row, however long
        return np.array(values, dtype=kind).take(self.codes(role))

    def _learn(self, cell: str, role: str, row: int) -> None:
        spelling, column = trimmed(cell), self._columns[role]
        if not spelling:
            raise ValueError(f"{column.empty(row)}{_or_refusal({role})}")
        if SPREADSHEET_ERROR.fullmatch(spelling):
            problem = _(
                "{cell} is a spreadsheet error. Mend the formula, or delete the row.",
                cell=quoted(spelling),
            )
            raise column.fault(row, problem)
        code = code_of(cell)
        self._classes.setdefault(code, Class(spelling, column, row))
        self._codes[cell] = list(self._classes).index(code)
        if len(self._classes) > MOST_LABELS:
            if isinstance(meaning_of(cell), float) and role not in ("truth", "group"):
                raise _score_as_label(self._classes[code])
            raise ValueError(
                _(
                    "Column {column} has more than {most} different values. It may be an ID or "
                    "a score: choose a column of labels.",
                    column=column,
                    most=f"{MOST_LABELS:,}",
                )
            )

    def _merge_equal_numbers(self) -> Iterator[str]:
        """0420 and 420 are two codes where one column of many classes has both, and else one."""
        meanings = [meaning_of(found.spelling) for found in self._classes.values()]
        pairs = combinations(zip(meanings, self._classes.values(), strict=True), 2)
        twins = [(a, b) for (meaning, a), (other, b) in pairs if meaning == other]
        if self._declared:
            names = self._declared
            are_codes = len(set(map(code_of, names))) > len(set(map(meaning_of, names)))
        else:
            are_codes = len(set(meanings)) > 2 and any(a.roles & b.roles for a, b in twins)
        self._key = code_of if are_codes else meaning_of
        if are_codes:
            return
        merged: dict[Meaning, Class] = {}
        for meaning, found in zip(meanings, self._classes.values(), strict=True):
            if (first := merged.setdefault(meaning, found)) is not found:
                first.count, first.roles = first.count + found.count, first.roles | found.roles
        places = np.array(list(map(list(merged).index, meanings)), np.uint16)
        self._batches = {role: [places[self.codes(role)]] for role in self._batches}
        self._classes = merged
        if twins and not self._declared:
            yield _(
                "{labels} are the same number, and were read as one label. "
                "If they are two, name all the classes with {option}.",
                labels=quoted(*(found.spelling for found in twins[0])),
                option=option("classes"),
            )

    def _reject_undeclared(self) -> None:
        declared = set(map(self._key, self._declared))
        for meaning, found in self._classes.items():
            if meaning not in declared:
                problem = _(
                    "{cell} is not among the classes {classes}. "
                    "Correct the cell, or add it to {option}.",
                    cell=quoted(found.spelling),
                    classes=quoted(*self._declared, most=10),
                    option=option("classes"),
                )
                raise found.column.fault(found.row, problem + _or_refusal(found.roles))

    def _real_classes(self) -> set[Meaning]:
        """Those that are both true and predicted, or else too common to be slips."""
        common = max(5, max(found.count for found in self._classes.values()) / 100)
        return {
            meaning
            for meaning, found in self._classes.items()
            if meaning not in MISSING and found.count >= (3 if len(found.roles) > 1 else common)
        }

    def _reject_scores(self) -> None:
        only_said = {m: found for m, found in self._classes.items() if "truth" not in found.roles}
        is_scale = len(only_said) > 2 >= len(self._classes) - len(only_said)
        for meaning, found in only_said.items():
            if isinstance(meaning, float) or (is_scale and isinstance(meaning, int)):
                raise _score_as_label(found)

    def _third_label(self, real: set[Meaning]) -> ValueError:
        classes = self._classes.values()
        sides = "; ".join(
            f"{quoted(column.name)}: "
            + quoted(*(found.spelling for found in classes if role in found.roles), most=5)
            for role, column in self._columns.items()
        )
        if len(real) > 2:
            return ValueError(
                _("The columns have different labels ({sides}). Use the same in each.", sides=sides)
            )
        ranked = sorted(self._classes, key=lambda m: (m in MISSING, -self._classes[m].count))
        odd = self._classes[ranked[2]]
        problem = _(
            "{cell} is a third label ({sides}). If it is a slip, correct the cell. "
            "If it is a class of its own, name all the classes with {option}.",
            cell=quoted(odd.spelling),
            sides=sides,
            option=option("classes"),
        )
        return odd.column.fault(odd.row, problem + _or_refusal(odd.roles))


def _or_refusal(roles: set[str]) -> str:
    """More advice, for a cell that only a model wrote."""
    advice = _("If the model gave no answer there, use {option}.", option=option("abstain"))
    return "" if "truth" in roles else f" {advice}"


def _score_as_label(found: Class) -> ValueError:
    problem = _(
        "{cell} looks like a score, not a label. If the column holds scores, name it with "
        "{option}.",
        cell=quoted(found.spelling),
        option=option("score"),
    )
    return found.column.fault(found.row, problem)
