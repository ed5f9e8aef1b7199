"""Find the table: its sheet, and its header row."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from ..text import _
from .classes import Meaning, meaning_of
from .names import KNOWN, TALLY, Rank, keys_of
from .options import option
from .sheets import Column, Row, Sheet, is_blank, quoted, trimmed

Wanted = Mapping[str, str | None]  # a role's column: by name, None to find it, or "" for none


@dataclass(frozen=True)
class Header:
    sheet: Sheet
    row: int  # among the sheet's rows, from 1
    cells: Row
    borrowed: Sequence[Column] = ()  # its last columns, where they come from another table

    @cached_property
    def columns(self) -> list[Column]:
        names = enumerate(map(trimmed, self.cells[: len(self.cells) - len(self.borrowed)]))
        own = [Column(index, name, self.sheet.counting) for index, name in names if name]
        return [*own, *self.borrowed]

    @cached_property
    def keys(self) -> list[str]:
        return keys_of(self.cells)

    @cached_property
    def length(self) -> int:
        """The number of the table's rows among the sheet's first."""
        return _usual_width(self.sheet)[1]

    def called(self, name: str) -> list[Column]:
        (key,) = keys_of([name])
        alike = [column for column in self.columns if self.keys[column.index] == key]
        return [column for column in alike if column.name == name] or alike

    def sample(self, column: Column) -> list[Meaning]:
        """What the first cells under a header hold; "" where one is empty."""
        rows = (row for row in self.sheet.top[self.row :] if any(row))
        return [meaning_of(row[column.index]) if column.index < len(row) else "" for row in rows]

    def fit(self, wanted: Wanted) -> int:
        """2 if it names two roles as asked or as is usual, 1 if in other known words, else 0."""
        asked = {keys_of([name])[0]: role for role, name in wanted.items() if name}
        named = {asked[key] for key in asked.keys() & self.keys}
        known = {KNOWN[key] for key in KNOWN.keys() & self.keys if key not in asked}
        known = {(role, rank) for role, rank in known if wanted.get(role) is None}
        if len(named | {role for role, rank in known if rank in (Rank.USUAL, Rank.LABEL)}) > 1:
            return 2
        if ("truth", Rank.LABEL) in known and min(rank for _role, rank in known) < Rank.LABEL:
            return 1
        return int(len(named | {role for role, _rank in known}) > 1)

    def signs_of_a_summary(self) -> int:
        """A summary has a column of counts, and repeats no outcome as examples do."""
        roles = [(KNOWN.get(self.keys[column.index], [""])[0], column) for column in self.columns]
        labels = [self.sample(column) for role, column in roles if role in ("truth", "pred")]
        outcomes = [outcome for outcome in zip(*labels, strict=True) if "" not in outcome]
        return any(map(TALLY.fullmatch, self.keys)) + (0 < len(outcomes) == len(set(outcomes)))


def find_header(
    sheets: list[Sheet], wanted: Wanted, name: str, sheet_name: str | None = None
) -> tuple[Header, list[Header]]:
    """The header of the table to read, and those of the workbook's other sheets."""
    headers = [_header(sheet, wanted) for sheet in sheets if not all(map(is_blank, sheet.top))]
    found = headers if sheet_name is None else _on_sheet(headers, sheet_name, name)
    if not found:
        raise ValueError(_("{name} is empty. Save the table in it, then try again.", name=name))
    found = _best(found, lambda h: sum(bool(h.called(x)) for x in wanted.values() if x))
    if found[0].sheet.name and len(found) > 1:
        longest = max(header.length for header in found)
        found = _best(found, lambda h: h.length == longest or h.signs_of_a_summary() < 2)
        found = _best(found, lambda h: bool(h.fit(wanted)) * (1 if h.signs_of_a_summary() else 2))
    found = _best(found, lambda header: header.fit(wanted))
    if found[0].sheet.name and len(found) > 1 and found[0].fit(wanted):
        raise ValueError(
            _(
                "The sheets {names} all hold predictions. Choose one with {option}.",
                names=sheets_of(found),
                option=option("sheet"),
            )
        )
    chosen = max(found, key=lambda header: header.length)
    return chosen, [header for header in headers if header.sheet.name and header is not chosen]


def sheets_of(headers: list[Header]) -> str:
    return quoted(*(header.sheet.name or "" for header in headers))


def _best(headers: list[Header], merit: Callable[[Header], int]) -> list[Header]:
    merits = list(map(merit, headers))
    return [header for header, own in zip(headers, merits, strict=True) if own == max(merits)]


def _on_sheet(headers: list[Header], sheet_name: str, name: str) -> list[Header]:
    if not any(header.sheet.name for header in headers):
        problem = _("{name} has no sheets to choose from.", name=name)
        raise ValueError(problem + " " + _("Leave out {option}.", option=option("sheet")))
    alike = [h for h in headers if keys_of([h.sheet.name or ""]) == keys_of([sheet_name])]
    if not alike:
        raise ValueError(
            _(
                "There is no visible sheet {name} with a table. Choose from {names} with {option}.",
                name=quoted(sheet_name),
                names=sheets_of(headers),
                option=option("sheet"),
            )
        )
    return [header for header in alike if header.sheet.name == sheet_name] or alike


def _header(sheet: Sheet, wanted: Wanted) -> Header:
    """The first row that names the columns we need, or else the top of the table."""
    if not sheet.is_grid:
        return Header(sheet, 1, sheet.top[0])
    rows = [Header(sheet, n, row) for n, row in enumerate(sheet.top, 1) if not is_blank(row)]
    for fit in (2, 1):
        for row in rows:
            if len(row.cells) > 1 and row.fit(wanted) == fit:
                return row
    width = _usual_width(sheet)[0]
    known = KNOWN.keys() | keys_of([name for name in wanted.values() if name])
    # A title, or a line such as "Model: A", stops short of the table's last column.
    full = (
        row
        for row in rows
        if _width(row.cells) >= width and (len(row.columns) > 1 or known & set(row.keys) - {""})
    )
    return next(full, rows[0])


def _width(row: Row) -> int:
    return next((n for n in range(len(row), 0, -1) if row[n - 1].strip()), 0)


def _usual_width(sheet: Sheet) -> tuple[int, int]:
    """The commonest width among rows of several cells, and how many rows have it."""
    widths = Counter(width for width in map(_width, sheet.top) if width > 1)
    return widths.most_common(1)[0] if widths else (1, 0)
