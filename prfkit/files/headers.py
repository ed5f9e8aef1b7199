"""Find the header row, and in it the columns of the truth, the predictions and the scores."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from ..labels import plain
from ..text import Phrase, _
from .sheets import Column, Row, Sheet, is_blank, quoted, trimmed

USUAL_NAMES = {
    "truth": ("y_true", "actual", "truth", "label", "正解", "実際"),
    "pred": ("y_pred", "predicted", "prediction", "予測"),
    "score": ("y_score", "score", "probability", "スコア", "確率"),
}
CONTENTS = {
    "truth": Phrase("true labels"),
    "pred": Phrase("predicted labels"),
    "score": Phrase("scores"),
}

Wanted = Mapping[str, str | None]  # a role's column: by name, None to find it, or "" for none


@dataclass(frozen=True)
class Header:
    sheet: Sheet
    row: int  # as a spreadsheet counts, from 1
    cells: Row

    @property
    def columns(self) -> list[Column]:
        names = map(trimmed, self.cells)
        return [Column(index, name) for index, name in enumerate(names) if name]

    def fitting(self, wanted: Wanted) -> dict[str, list[Column]]:
        """The columns that could play each role."""
        columns = self.columns
        found = {
            role: [column for column in columns if column.name == name]
            or [column for column in columns if _key(column.name) == _key(name)]
            for role, name in wanted.items()
            if name
        }
        free = [column for column in columns if not any(column in c for c in found.values())]
        for role, names in USUAL_NAMES.items():
            if wanted.get(role) is None:
                keys = set(map(_key, names))
                found[role] = [column for column in free if _key(column.name) in keys]
        return found

    def roles_filled(self, wanted: Wanted) -> int:
        return sum(map(bool, self.fitting(wanted).values()))


def find_header(sheets: list[Sheet], wanted: Wanted, name: str) -> Header:
    """The first row that names the columns we need, or else the top of the likeliest table."""
    filled = [sheet for sheet in sheets if not all(map(is_blank, sheet.top))]
    if not filled:
        raise ValueError(_("{name} is empty. Save the table in it, then try again.", name=name))
    named = [header for sheet in filled if (header := _naming_row(sheet, wanted))]
    if not named:
        return _top_of_table(max(filled, key=lambda sheet: _usual_width(sheet)[1]), wanted)
    rivals = [header.sheet.name for header in named if header.sheet.name]
    if len(rivals) > 1:
        raise ValueError(
            _(
                "The sheets {names} all hold predictions. "
                "Hide all but one of them, or save that one as CSV.",
                names=quoted(*rivals),
            )
        )
    return max(named, key=lambda header: _usual_width(header.sheet)[1])


def choose_columns(header: Header, wanted: Wanted) -> dict[str, Column]:
    """One column for the truth, and one for the predictions, the scores or each."""
    fitting = header.fitting(wanted)
    for role, columns in fitting.items():
        if (name := wanted.get(role)) and not columns:
            raise _ask(header, _("There is no column {name}.", name=quoted(name)), role)
        if len(columns) > 1:
            problem = _(
                "Several columns could hold the {contents}: {columns}.",
                contents=_(CONTENTS[role]),
                columns=", ".join(map(str, columns)),
            )
            if len({column.name for column in columns}) == 1:
                raise ValueError(problem + " " + _("Give them different names."))
            raise _ask(header, problem, role)
    chosen = {role: fitting[role][0] for role in USUAL_NAMES if fitting.get(role)}
    if "truth" not in chosen:
        raise _ask(header, _("No column of true labels was recognised."), "truth")
    if len(chosen) == 1:
        raise _ask(header, _("No column of predictions or scores was recognised."), "pred", "score")
    if list(chosen.values()).count(chosen["truth"]) > 1:
        problem = _("Column {column} cannot be judged against itself.", column=chosen["truth"])
        raise _ask(header, problem, "pred", "score")
    return chosen


@lru_cache(maxsize=1024)  # every row near the top is tried as the header
def _key(name: str) -> str:
    return re.sub(r"[\s_.-]", "", plain(name))


def _naming_row(sheet: Sheet, wanted: Wanted) -> Header | None:
    rows = (Header(sheet, n, row) for n, row in enumerate(sheet.top, 1) if len(row) > 1)
    return next((row for row in rows if row.roles_filled(wanted) >= 2), None)


def _top_of_table(sheet: Sheet, wanted: Wanted) -> Header:
    rows = [Header(sheet, n, row) for n, row in enumerate(sheet.top, 1) if not is_blank(row)]
    width = _usual_width(sheet)[0]
    # A title, or a line such as "Model: A", stops short of the table's last column.
    full = [
        row
        for row in rows
        if _width(row.cells) >= width and (len(row.columns) > 1 or row.roles_filled(wanted))
    ]
    return (full or rows)[0]


def _width(row: Row) -> int:
    return next((n for n in range(len(row), 0, -1) if row[n - 1].strip()), 0)


def _usual_width(sheet: Sheet) -> tuple[int, int]:
    """The commonest width among rows of several cells, and how many rows have it."""
    widths = Counter(width for width in map(_width, sheet.top) if width > 1)
    return widths.most_common(1)[0] if widths else (1, 0)


def _ask(header: Header, problem: str, *roles: str) -> ValueError:
    names = quoted(*(column.name for column in header.columns))
    advice = _(
        "The header in row {row} has {names}. Name the column with {flags} (in Python, {words}).",
        row=header.row,
        names=names,
        flags=_(" or ").join(f"--{role}" for role in roles),
        words=_(" or ").join(f"{role}=" for role in roles),
    )
    if header.sheet.encoding in ("cp932", "cp1252") and not names.isascii():
        advice += " " + _(
            "If these names look garbled, the file is not {encoding}: "
            "give --encoding (in Python, encoding=).",
            encoding=header.sheet.encoding,
        )
    return ValueError(f"{problem} {advice}")
