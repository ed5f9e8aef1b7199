"""Moodle, as its downloader.php writes names and its two import libraries read them."""

import re

from prfkit.inputs import plain
from prfkit.text import Phrase
from prfkit.text.cells import number_in

from .common import Export, Label
from .tables import Row, Table

SYSTEM = "Moodle"
FOLDER = re.compile(
    r"(?P<prefix>(?P<name>.*?)(?:_(?P<number>[0-9]+))?)_assignsubmission_[a-z]+_?(?P<rest>.*)"
)
ANONYMOUS = ("participant", "参加者")
JAPANESE_DATE = re.compile(r"(\d{4})\s*年\s*(\d+)\s*月\s*(\d+)\s*日\D*(\d+):(\d\d)")

# The importer wants the headers in the teacher's own language.
IDENTIFIER = ("identifier", "id")
NAME = ("fullname", "フルネーム", "氏名")
GRADE = ("grade", "評点", "評定")
MODIFIED = ("lastmodified(grade)", "最終更新日時(評定)", "最終更新日時(評点)")
STATUS = ("status", "ステータス", "状態")
MOST = ("maximumgrade", "最大評点")
SCALE = ("scale", "評価尺度")
MAY_CHANGE = ("gradecanbechanged", "評点変更可")


def labels_in(name: str) -> list[Label]:
    """`Student A_31_assignsubmission_file`. A group's folder has the group's name and number."""
    if not (found := FOLDER.fullmatch(name)):
        return []
    prefix, number, rest = found["prefix"], found["number"] or "", found["rest"]
    if plain(found["name"]) in ANONYMOUS:
        return [Label(SYSTEM, prefix, rest, number=number, alias=number)]
    return [Label(SYSTEM, prefix, rest, name=found["name"], number=number)]


class Sheet(Export):
    """An assignment's grading worksheet."""

    system, encoding = SYSTEM, "utf-8-sig"
    numbers_by_assignment = True
    how_to_upload = Phrase(
        "Upload moodle-grades.csv first, and moodle-feedback.zip after it. In the other order, or "
        "from a worksheet downloaded before your last upload, Moodle skips the grades."
    )

    @staticmethod
    def fits(table: Table) -> bool:
        return all(table.find(*keys) for keys in (IDENTIFIER, GRADE, MODIFIED))

    def _cell(self, row: Row, keys: tuple[str, ...]) -> str:
        return row.get(self.table.find(*keys), "")

    def identifier(self, row: Row) -> str:
        return self._cell(row, IDENTIFIER)

    def is_late(self, row: Row) -> bool | None:
        status = self._cell(row, STATUS)
        return bool(re.search(r"\blate\b|遅", status)) if status else None

    def obstacle(self, row: Row, column: str, grade: float) -> Phrase | None:
        if self.table.find(*SCALE):
            return Phrase("Moodle grades this assignment on a scale. Set it to points.")
        if plain(self._cell(row, MAY_CHANGE)) in ("no", "いいえ"):
            return Phrase("The grade is locked in Moodle.")
        if grade > (self.most(row, column) or grade):
            return Phrase("Moodle takes no grade above its maximum.")
        return None

    def column(self, titles: list[str], wanted: str | None) -> str:
        return self.table.find(*GRADE)

    def most(self, row: Row, column: str) -> float | None:
        return number_in(self._cell(row, MOST))

    def grades(self, column: str, graded: list[tuple[Row, str]]) -> list[list[str]]:
        """No column of comments, as a blank in it erases the one in Moodle."""
        about = [key for key in (self.table.find(*IDENTIFIER), self.table.find(*NAME)) if key]
        header = [self.table.headers[key] for key in [*about, column, self.table.find(*MODIFIED)]]
        return [header] + [
            [*(row.get(key, "") for key in about), grade, _readable(self._cell(row, MODIFIED))]
            for row, grade in graded
        ]

    def feedback_path(self, row: Row, downloaded: str, file_name: str) -> str | None:
        """The importer reads the number after the first `_`, and ignores the name before it."""
        name = downloaded.rpartition("_")[0] or self._cell(row, NAME)
        name = re.sub(r'[_/\\:*?"<>|]', " ", name).lstrip(". ") or "Participant"
        number = re.sub(r"\D", "", self.identifier(row))
        return f"{name}_{number}_assignsubmission_file/{file_name}"


def _readable(date: str) -> str:
    """PHP cannot read Moodle's own Japanese dates, and would skip every corrected grade as stale.

    >>> _readable("2026年 4月 7日(火曜日) 09:05")
    '2026-04-07 09:05'
    """
    found = JAPANESE_DATE.fullmatch(date)
    return "{}-{:02}-{:02} {:02}:{:02}".format(*map(int, found.groups())) if found else date
