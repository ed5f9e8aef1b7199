"""Predictions in one table and true labels in another, matched by their IDs."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ..text import _
from .body import Body
from .columns import Chooser
from .doubts import check_formulas
from .headers import Header, Wanted, find_header
from .names import KNOWN, Rank
from .opening import Source, name_of, opened
from .options import option
from .sheets import Column, Row, quoted, top_of, trimmed


@dataclass(frozen=True, kw_only=True)
class Borrowed(Column):
    """A column from the table of true labels, whose faults are pointed out in that table."""

    origin: Column = field(compare=False)
    file: str = field(compare=False)
    rows: Mapping[int, int] = field(compare=False, repr=False)

    def __str__(self) -> str:
        return f"{self.origin} ({self.file})"

    def fault(self, row: int, problem: str) -> ValueError:
        return ValueError(f"{self.file}: {self.origin.fault(self.rows[row], problem)}")


class Truths(NamedTuple):
    name: str
    truth: Column
    columns: list[Column]  # all but the ID
    rows: dict[str, tuple[int, Row]]  # by ID
    notes: list[str]


def read_truths(source: Source, wanted: Wanted, encoding: str | None) -> Truths:
    name = name_of(source)
    asked = {"truth": wanted["truth"], "id": wanted["id"], "pred": "", "score": ""}
    with opened(source, encoding) as (_file, sheets):
        header, others = find_header(sheets, asked, name)
        try:
            chooser = Chooser(header, others)
            found = chooser.found(asked)
            columns = [column for column in header.columns if column != found["id"]]
            if "truth" not in found and len(columns) != 1:
                raise chooser.ask(_("No column of true labels was recognised."), "truth")
            truth = found.get("truth") or columns[0]
            notes = [*header.sheet.notes, *check_formulas(header, {"truth": truth})]
            body = Body(header, found["id"])
            rows = _by_id(body, found["id"])
        except ValueError as error:
            raise ValueError(f"{name}: {error}") from None
    return Truths(name, truth, columns, rows, [f"{name}: {x}" for x in notes + body.notes()])


def joined(
    header: Header, truths: Truths, wanted: Wanted, refusals: set[str], name: str
) -> tuple[Header, Wanted, list[str]]:
    """The table with the other's columns added, the columns to read in it, and any doubts."""
    chooser = Chooser(header, [], refusals)
    own = chooser.found({"truth": ""} | {x: wanted[x] for x in ("id", "pred", "score")})
    body = Body(header, own["id"])
    numbers = {key: number for key, (number, _row) in _by_id(body, own["id"]).items()}
    matches = {n: truths.rows[key] for key, n in numbers.items() if key in truths.rows}
    unmatched = [
        *_unmatched([key for key in numbers if key not in truths.rows], name, truths.name),
        *_unmatched([key for key in truths.rows if key not in numbers], truths.name, name),
    ]
    if not matches:
        problem = _("The two files share no ID. Check {option}.", option=option("id"))
        raise ValueError(" ".join([problem, *unmatched]))

    there = {number: match[0] for number, match in matches.items()}
    borrowed = {
        column: Borrowed(
            index,
            f"{column.name} ({truths.name})" if header.called(column.name) else column.name,
            origin=column,
            file=truths.name,
            rows=there,
        )
        for index, column in enumerate(truths.columns, len(header.cells))
    }
    cells = [*header.cells, *(column.name for column in borrowed.values())]

    def rows() -> Iterator[Row]:
        """Rows that are left out stay as empty ones, so that the rest keep their numbers."""
        yield from [*[[]] * (header.row - 1), cells]
        last = header.row + header.sheet.first_number - 1
        for number, row in body.rows():
            if number in matches:
                yield from [[]] * (number - last - 1)
                yield [*row, *(matches[number][1][column.index] for column in borrowed)]
                last = number

    top = [*[[]] * (header.row - 1), *top_of(filter(None, rows()))]
    sheet = replace(header.sheet, rows=rows, top=top, has_quotes=False)
    both = Header(sheet, header.row, cells, list(borrowed.values()))
    wanted = {**wanted, "id": None, "truth": borrowed[truths.truth].name}
    doubts = [*unmatched, *truths.notes, *body.notes()]
    if column := _named_like_the_truth(header, own):
        is_score = Chooser(both, [], refusals).holds_scores(column, borrowed[truths.truth])
        if (role := "score" if is_score else "pred") not in own and wanted[role] is None:
            wanted[role] = column.name
    return both, wanted, doubts


def _named_like_the_truth(header: Header, own: Mapping[str, Column]) -> Column | None:
    """Beside an ID, `label` or the only other column holds the model's answers."""
    rest = [column for column in header.columns if column not in own.values()]
    kinds = [("truth", Rank.LABEL), ("truth", Rank.VAGUE)]
    alike = [column for column in rest if KNOWN.get(header.keys[column.index]) in kinds]
    alike = alike or (rest if len(own) == 1 else [])
    return alike[0] if len(alike) == 1 else None


def _by_id(body: Body, column: Column) -> dict[str, tuple[int, Row]]:
    found: dict[str, tuple[int, Row]] = {}
    repeated: dict[str, int] = {}
    for number, row in body.rows():
        if not (key := trimmed(row[column.index])):
            raise column.empty(number)
        key = key[:-2] if re.fullmatch(r"\d+\.0", key) else key  # pandas writes 7 as 7.0
        if found.setdefault(key, (number, row))[0] != number:
            repeated.setdefault(key, number)
    if repeated:
        problem = _(
            "an ID is repeated. Keep one row for each of these ({count} in all): {ids}.",
            count=f"{len(repeated):,}",
            ids=quoted(*repeated, most=10),
        )
        raise column.fault(min(repeated.values()), problem)
    return found


def _unmatched(keys: list[str], name: str, other: str) -> Iterator[str]:
    if keys:
        yield _(
            "These IDs of {name} are not in {other}, so their rows were left out "
            "({count} in all): {ids}.",
            name=name,
            other=other,
            count=f"{len(keys):,}",
            ids=quoted(*keys, most=10),
        )
