"""The class list: a table of the instructor's own, or one that Canvas or Moodle exports."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from prfkit.coursework import normal_id
from prfkit.inputs import plain
from prfkit.text import _
from prfkit.text.cells import quoted

from ...lms import Export, Row, export_in, read_table
from ..folder import Record

# Headers without case, spaces or underscores, the likeliest first.
OWN_IDS = ("studentid", "学籍番号", "学生番号", "sisuserid", "idnumber", "idナンバ", "idナンバー")
ID_HEADERS = (*OWN_IDS, "sisloginid", "username", "ユーザ名", "ユーザid")
LMS_HEADERS = ("lmsid", "canvasid", "moodleid", "identifier", "id")
NAME_HEADERS = ("name", "fullname", "student", "氏名", "名前", "フルネーム", "姓/名", "名/姓")
NAME_PARTS = ("firstname", "lastname", "surname", "姓", "名")
CANVAS_EXTRAS = ("points possible", "student, test")
ROUNDED_BY_EXCEL = re.compile(r"\d([.,]\d+)?E\+\d+")


@dataclass(frozen=True)
class Student:
    id: str  # as the instructor spells it
    name: str = ""
    lms_id: str = ""
    row: Row = field(default_factory=dict, compare=False, repr=False)

    @property
    def key(self) -> str:
        return normal_id(self.id)


@dataclass(frozen=True)
class Roster:
    students: list[Student]
    export: Export | None = None

    def account(self, student: Student) -> str:
        return f"{self.export.system} {student.lms_id}" if self.export else ""

    def spelled_as(self, records: Iterable[Record]) -> "Roster":
        """These students stay themselves, though the list drops their zeros or reveals their ID."""
        graded = {normal_id(each.student_id): each for each in records}
        listed = {student.key for student in self.students}
        gone = {key: record for key, record in graded.items() if key not in listed}

        def respelled(student: Student) -> Student:
            same = [
                key
                for key, record in gone.items()
                if key.lstrip("0") == student.key.lstrip("0")
                or (self.export and record.account == self.account(student))
            ]
            is_renamed = len(same) == 1 and student.key not in graded
            return replace(student, id=gone.pop(same[0]).student_id) if is_renamed else student

        return replace(self, students=list(map(respelled, self.students)))


def read_roster(path: Path) -> Roster:
    table = read_table(path, (*ID_HEADERS, "identifier", "id"))
    export = export_in(table)
    id_columns = tuple(x for x in ID_HEADERS if x in table.headers) or ("id",)
    students: dict[str, Student] = {}
    for number, row in table.rows.items():
        name = _first(row, NAME_HEADERS) or " ".join(filter(None, map(row.get, NAME_PARTS)))
        lms_id = _first(row, tuple(x for x in LMS_HEADERS if x not in id_columns))
        lms_id = export.identifier(row) if export else lms_id
        # Many sites keep student IDs from teachers, and blind marking always does.
        student_id = _first(row, id_columns) or (lms_id if export else "")
        student = Student(student_id, name, re.sub(r"\.0+$|\D", "", lms_id), row)
        is_nobody = not any(map(str.isalnum, student.id + name))  # a gap, or a ruled line
        if plain(name) in CANVAS_EXTRAS or is_nobody:
            continue
        if not student.key:
            problem = _(
                "{name} has no student ID. Fill it in, or delete the row.", name=quoted(name)
            )
        elif ROUNDED_BY_EXCEL.fullmatch(student.id) or ROUNDED_BY_EXCEL.fullmatch(lms_id):
            problem = _(
                "a spreadsheet has rounded an ID to something like 1.23E+10. "
                "Download the list again, or save the IDs as text."
            )
        elif student.key in students:
            problem = _(
                "the ID {id} appears twice. Give each student one row.", id=quoted(student.id)
            )
        else:
            students[student.key] = student
            continue
        raise row_fault(path, number, problem)
    if not students:
        raise ValueError(_("{name} lists no students. Add a row for each.", name=path.name))
    return Roster(list(students.values()), export)


def row_fault(path: Path, row: int, problem: str) -> ValueError:
    return ValueError(_("{name}, row {row}: {problem}", name=path.name, row=row, problem=problem))


def _first(row: Row, headers: tuple[str, ...]) -> str:
    return next((row[header] for header in headers if row.get(header)), "")
