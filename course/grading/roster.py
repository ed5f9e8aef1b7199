"""The class list: a table of the instructor's own, or one that Canvas or Moodle exports."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from prfkit.coursework import normal_id
from prfkit.files import opened, quoted, trimmed
from prfkit.labels import plain

# Headers without case, spaces or underscores, the likeliest first.
ID_HEADERS = ("studentid", "学籍番号", "学生番号", "sisuserid", "idnumber", "idナンバー")
LOGIN_HEADERS = ("sisloginid", "username", "ユーザ名")
LMS_HEADERS = ("lmsid", "canvasid", "moodleid", "identifier", "id")
NAME_HEADERS = ("name", "fullname", "student", "氏名", "名前", "フルネーム")
NAME_PARTS = ("firstname", "lastname", "surname", "姓", "名")
CANVAS_EXTRAS = ("points possible", "student, test")


@dataclass(frozen=True)
class Student:
    id: str  # as the instructor spells it
    name: str = ""
    lms_id: str = ""

    @property
    def key(self) -> str:
        return normal_id(self.id)


def table_rows(path: Path, headers: tuple[str, ...]) -> Iterator[tuple[int, dict[str, str]]]:
    """The numbered rows below the first one that holds any of these headers."""
    with opened(path, None) as (_file, sheets):
        found = [
            (len(row), -number, index)
            for index, sheet in enumerate(sheets)
            for number, row in enumerate(sheet.top, 1)
            if set(map(header_key, row)) & set(headers)
        ]
        if not found:
            raise ValueError(f"{path.name} has no student_id column. Put that name above the IDs.")
        _width, negated, index = max(found)
        header, *rows = islice(sheets[index].rows(), -negated - 1, None)
    for number, row in enumerate(rows, 1 - negated):
        yield number, dict(zip(map(header_key, header), map(trimmed, row), strict=False))


def header_key(header: str) -> str:
    return re.sub(r"[\s_]", "", plain(trimmed(header)))


def read_roster(path: Path) -> list[Student]:
    students: dict[str, Student] = {}
    for number, row in table_rows(path, (*ID_HEADERS, *LOGIN_HEADERS, "id")):
        name = _first(row, NAME_HEADERS) or " ".join(filter(None, map(row.get, NAME_PARTS)))
        id_columns = tuple(x for x in (*ID_HEADERS, *LOGIN_HEADERS) if x in row) or ("id",)
        lms_id = _first(row, tuple(x for x in LMS_HEADERS if x not in id_columns))
        student = Student(_first(row, id_columns), name, re.sub(r"\D", "", lms_id))
        if plain(name) in CANVAS_EXTRAS or not (student.key or name):
            continue
        if not student.key:
            raise ValueError(
                f"{path.name}, row {number}: {quoted(name)} has no student ID. "
                "Fill it in, or delete the row."
            )
        if student.key in students:
            raise ValueError(
                f"{path.name}, row {number}: the ID {quoted(student.id)} appears twice. "
                "Give each student one row."
            )
        students[student.key] = student
    if not students:
        raise ValueError(f"{path.name} lists no students. Add a row for each.")
    return list(students.values())


def _first(row: dict[str, str], headers: tuple[str, ...]) -> str:
    return next((row[header] for header in headers if row.get(header)), "")
