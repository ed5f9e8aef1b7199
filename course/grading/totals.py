"""`python -m course totals`: graded folders and tables of points, as a row for each student.

It only reads them, so it takes a folder of any format and needs no assignment's source.
"""

import io
import math
import re
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path
from zipfile import is_zipfile

from openpyxl import Workbook, load_workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

from prfkit.inputs import plain
from prfkit.text import Phrase, _
from prfkit.text.cells import number_in, quoted

from ..lms import read_table
from ..publishing import output
from .dilemmas import ARRIVED, ELSEWHERE, KEEP, key_of
from .folder import Folder, Record, read_json, slug_of
from .gradebook.safety import database_errors, students_in
from .gradebook.spreadsheet import LAST_WRITTEN, as_csv, edits
from .intake.roster import ID_HEADERS, NAME_HEADERS, NAME_PARTS, read_roster

Mark = float | Phrase  # the points, or why there are none
Column = dict[str, Mark]  # by student
Row = list[str | float | None]

NOT_LISTED = Phrase("not in that folder or table")
UNMARKED = Phrase("not fully marked")
UNDECIDED = Phrase("waits for your decision in grades.csv")
OUT_OF_DATE = Phrase("run grade again, with a fresh roster")
ABSENT = Phrase("nothing handed in")
EXCEL_CHANGES = re.compile(r"0\d+|\d{12,}|\d+[eE/-]\d+")
POINTS_HEADERS = ("points", "点数", "得点")
NOT_GRADED = {
    "missing": ABSENT,
    "unreadable": Phrase("the file could not be read"),
    "failed": Phrase("the notebook could not be run"),
}
POINTS = """
    SELECT student_id,
           sum(coalesce(manual_score, auto_score) + coalesce(extra_credit, 0)),
           max(coalesce(manual_score, auto_score) IS NULL),
           max(needs_manual_grade AND (manual_score IS NOT NULL OR coalesce(extra_credit, 0)))
    FROM grade
    JOIN submitted_notebook ON submitted_notebook.id = grade.notebook_id
    JOIN submitted_assignment ON submitted_assignment.id = submitted_notebook.assignment_id
    GROUP BY student_id
"""


def write_totals(paths: list[Path], out: Path) -> None:
    students, columns, strangers = _joined([*dict.fromkeys(path.resolve() for path in paths)])
    rows: list[Row] = [["student_id", "name", *columns, "total", "notes"]]
    for slug, record in sorted(students.items()):
        marks = {name: column.get(slug, NOT_LISTED) for name, column in columns.items()}
        points = [x if isinstance(x, float) else None for x in marks.values()]
        gaps = "; ".join(f"{name}: {x}" for name, x in marks.items() if isinstance(x, Phrase))
        total = None if gaps else round(sum(x or 0 for x in points), 6)
        rows.append([record.student_id, record.name, *points, total, gaps])
        if gaps:
            print(f"{record.student_id} {record.name}".strip(), "-", gaps)
    is_workbook = out.suffix.lower() == ".xlsx"
    content = _workbook(rows) if is_workbook else as_csv(rows)
    output.renew({out: content}, out.parent / ".prfkit-totals", _is_like_ours(out))
    print(
        _(
            "Wrote {path}. Students: {count}. With no total yet: {gaps}.",
            path=out,
            count=len(students),
            gaps=sum(bool(row[-1]) for row in rows[1:]),
        )
    )
    odd = [x.student_id for x in students.values() if EXCEL_CHANGES.fullmatch(x.student_id)]
    if odd and not is_workbook:
        print(_("Excel changes an ID such as {id} in a CSV. Give --out FILE.xlsx.", id=odd[0]))
    for stranger in strangers:  # last, since the table does not show them
        print(stranger)


def _opened(path: Path) -> Folder:
    if not ((path / "prfkit.json").is_file() and (path / "gradebook.db").is_file()):
        raise ValueError(
            _("{path} is not a graded folder or a table. Give the --out of grade.", path=path)
        )
    state = read_json(path / "prfkit.json", _("Restore it, or choose a new --out."))
    folder = Folder(path, state.get("assignment", ""))
    if edits(folder) and _typed(path / "grades.csv") - _typed(path / LAST_WRITTEN):
        raise ValueError(
            _(
                "{path} has edits that are not in the gradebook yet. Run grade again to take them.",
                path=path / "grades.csv",
            )
        )
    return folder


def _typed(path: Path) -> Counter[str]:
    """The cells that can hold a mark or a decision, however Excel saved or sorted them."""
    return Counter(
        f"{row.get('rowkey')} {column} {cell if number_in(cell) is None else number_in(cell)}"
        for row in read_table(path, ("studentid",)).rows.values()
        for column, cell in row.items()
        if column not in ("studentid", "name", "notes")
        and (number_in(cell) is not None or (cell and column == "decision"))
    )


def _is_like_ours(out: Path) -> bool:
    """As an earlier release left its table: these columns, and no other sheet."""
    try:
        headers = list(read_table(out, ("studentid",)).headers)
    except ValueError:
        return False
    sheets = (
        load_workbook(io.BytesIO(out.read_bytes())).sheetnames if is_zipfile(out) else ["Sheet"]
    )
    return sheets == ["Sheet"] and headers[-2:] == ["total", "notes"]


def _joined(paths: list[Path]) -> tuple[dict[str, Record], dict[str, Column], list[str]]:
    """Those of one name, such as two sections', share a column. The folders give the class."""
    folders = {path: _opened(path) for path in paths if not path.is_file()}
    students: dict[str, Record] = {}
    for slug, record in (x for folder in folders.values() for x in folder.records().items()):
        if slug not in students or not students[slug].name:
            students[slug] = record
    columns, strangers = dict[str, Column](), list[str]()
    for path in paths:
        name = folders[path].state["assignment"] if path in folders else path.stem
        column = columns.setdefault(name, {})
        if path in folders:
            marks = _marks(folders[path])
        else:
            marks, unknown = _table(path, students, bool(folders))
            strangers += unknown
        for slug, mark in marks.items():
            if column.get(slug, ABSENT) is ABSENT:
                column[slug] = mark
            elif mark is not ABSENT:
                problem = Phrase("{student} has {name} twice, once in {path}. Leave one out.")
                student = quoted(students[slug].student_id)
                raise ValueError(_(problem, student=student, name=name, path=path))
    return students, columns, strangers


def _table(path: Path, students: dict[str, Record], is_closed: bool) -> tuple[Column, list[str]]:
    """Points from paper. Unless the class `is_closed`, whoever is new joins `students`."""
    listed, marks = read_roster(path).spelled_as(students.values()).students, Column()
    strangers = []
    others = [x for x in listed[0].row if x not in (*ID_HEADERS, "id", *NAME_HEADERS, *NAME_PARTS)]
    if len(found := [x for x in others if x in POINTS_HEADERS] or others) != 1:
        raise ValueError(_("{name} needs one column that is headed points.", name=path.name))
    for student in listed:
        cell, slug = student.row[found[0]], slug_of(student.id)
        who, points = {"name": path.name, "id": quoted(student.id)}, number_in(cell)
        if is_closed and slug not in students:
            strangers.append(_("{name}: {id} matches nobody, so that row is not counted.", **who))
            continue
        if cell and (points is None or not 0 <= points < math.inf or "%" in plain(cell)):
            problem = Phrase("{name}: {id} has {cell}. Enter the points, or leave it empty.")
            raise ValueError(_(problem, cell=quoted(cell), **who))
        students.setdefault(slug, Record(student.id, student.name))
        marks[slug] = ABSENT if points is None else points
    return marks, strangers


def _marks(folder: Folder) -> dict[str, Mark]:
    """No mark while grades.csv asks for a decision, and the system's grade where that was kept."""
    points = _points(folder)
    marks = {slug: _mark(record, points) for slug, record in folder.records().items()}
    table = folder.path / LAST_WRITTEN
    for row in read_table(table, ("studentid",)).rows.values() if table.exists() else []:
        slug = slug_of(row["studentid"].removeprefix("'"))
        dilemma = row.get("rowkey", "").partition("-")[2]
        kept, over = folder.state.get("kept_grades", {}).get(slug, (None, None))
        if dilemma and not row["decision"]:
            marks[slug] = UNDECIDED
        elif over is not None:
            marks[slug] = kept if round(over, 6) == marks.get(slug) else OUT_OF_DATE
        elif dilemma.startswith(ELSEWHERE):  # an earlier release did not note the grade
            marks[slug] = OUT_OF_DATE
    return marks


def _points(folder: Folder) -> dict[str, Mark]:
    """From the gradebook, so that what was marked in Formgrader since the last run counts."""
    address = f"{(folder.path / 'gradebook.db').as_uri()}?mode=ro"
    with database_errors(folder), closing(sqlite3.connect(address, uri=True)) as book:
        students_in(book, folder)
        return {
            slug: UNMARKED if unmarked else UNDECIDED if undecided else round(float(points), 6)
            for slug, points, unmarked, undecided in book.execute(POINTS)
        }


def _mark(record: Record, points: dict[str, Mark]) -> Mark:
    if record.total is None:
        return NOT_GRADED.get(record.status) or points.get(record.slug, UNMARKED)
    is_kept = record.answers.get(key_of(ARRIVED, record.standing)) == KEEP
    stands = is_kept or record.standing.startswith(record.total_for)
    return float(record.total) if stands else UNDECIDED


def _workbook(rows: list[Row]) -> bytes:
    book, content = Workbook(), io.BytesIO()
    sheet = book.worksheets[0]
    for row in rows:
        sheet.append([ILLEGAL_CHARACTERS_RE.sub("", x) if isinstance(x, str) else x for x in row])
    for cell in (cell for cells in sheet.iter_rows() for cell in cells):
        if isinstance(cell.value, str):
            cell.data_type, cell.number_format = "s", "@"  # even if it begins with =
    book.save(content)
    return content.getvalue()
