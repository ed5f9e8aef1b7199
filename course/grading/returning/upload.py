"""upload/: the grades and the feedback, as the system whose export is the roster takes them."""

import io
import zipfile
from collections import defaultdict
from pathlib import PurePath

from prfkit.text import Phrase, _
from prfkit.text.cells import number_in, quoted

from ...lms import Export, Row
from ...publishing.assignment import Assignment
from ..dilemmas import ELSEWHERE, KEEP, Dilemma, key_of
from ..folder import Folder, slug_of
from ..gradebook.results import Result, total_points
from ..gradebook.spreadsheet import as_csv
from ..intake.roster import Roster
from .feedback import feedback_notebook

FILES = ("canvas-grades.csv", "canvas-feedback.zip", "moodle-grades.csv", "moodle-feedback.zip")


def column_for(export: Export, assignment: Assignment, wanted: str | None) -> str:
    titles = [part for title in assignment.title.values() for part in title.split("·")]
    return export.column([assignment.name, *titles], wanted)


def clear_upload(folder: Folder) -> None:
    """An old file must not be taken for today's."""
    paths = [folder.path / "upload" / name for name in (*FILES, "left-out.csv")]
    folder.require_ours(*paths)
    for path in paths:
        path.unlink(missing_ok=True)


class Upload:
    """Unless the roster is a system's export with a column for the assignment, it does nothing."""

    def __init__(self, roster: Roster | None, wanted: str | None, assignment: Assignment) -> None:
        self.lines: list[str] = []  # what was written, or why nothing was
        self._left_out: dict[Phrase, list[str]] = defaultdict(list)
        self._assignment, self._ours, self._column = assignment, total_points(assignment), ""
        if roster and roster.export:
            self._export = roster.export
            self._rows = {slug_of(student.id): student.row for student in roster.students}
            try:
                self._column = column_for(roster.export, assignment, wanted)
            except ValueError as problem:
                self.lines = [_("Nothing was written for upload. {problem}", problem=problem)]

    def ask_about_other_grades(self, results: list[Result]) -> None:
        """An earlier total of ours looks just like a penalty, so neither is replaced unasked."""
        for result in results if self._column else []:
            if not self._why_not(result) and (dilemma := self._dilemma(result)):
                result.ask(dilemma)

    def write(self, folder: Folder, results: list[Result]) -> None:
        if not self._column:
            return
        graded, pages = [], dict[str, bytes]()
        kept = folder.state.get("kept_grades", {})  # for `totals`, each with our total at the time
        for result in results:
            student_id = result.record.student_id
            if reason := self._why_not(result):
                self._left_out[reason].append(student_id)
                continue
            if (dilemma := self._dilemma(result)) and result.ask(dilemma) == KEEP:
                reason = Phrase("Only the grade is left out: you chose to keep the one there.")
                self._left_out[reason].append(student_id)
                kept[result.record.slug] = [self._mark_there(self._row(result)), result.total]
            else:
                kept.pop(result.record.slug, None)
                graded.append((self._row(result), f"{self._grade(result):g}"))
            pages |= self._feedback(folder, result)
        folder.remember(kept_grades=kept)
        if graded:
            self._write_grades(folder, graded)
        if pages:
            path = f"upload/{self._export.system.lower()}-feedback.zip"
            folder.write(folder.path / path, _zipped(pages))
            self.lines.append(_("Feedback pages in {path}: {count}.", path=path, count=len(pages)))
            self.lines.append(_(self._export.how_to_upload))
        line = Phrase("Left out of the upload: {ids}. {reason}")
        self.lines += [_(line, ids=", ".join(x), reason=why) for why, x in self._left_out.items()]
        left = [[each, str(reason)] for reason, ids in self._left_out.items() for each in ids]
        folder.write(folder.path / "upload/left-out.csv", as_csv([["student_id", "reason"], *left]))

    def _mark_there(self, row: Row) -> float | Phrase:
        """The system's grade in the assignment's own points, unless it is a word such as EX."""
        if (grade := number_in(there := row[self._column])) is None:
            return Phrase("you kept the grade {there}", there=quoted(there))
        return round(grade * self._ours / self._most(row), 2)

    def _write_grades(self, folder: Folder, graded: list[tuple[Row, str]]) -> None:
        export = self._export
        path = f"upload/{export.system.lower()}-grades.csv"
        folder.write(
            folder.path / path, as_csv(export.grades(self._column, graded), export.encoding)
        )
        title = quoted(export.table.headers[self._column])
        line = Phrase("Grades in {path}: {count}, for the column {title}.")
        self.lines.append(_(line, path=path, count=len(graded), title=title))
        for most in {self._most(row) for row, _grade in graded} - {self._ours}:
            line = Phrase("They are scaled from {ours} points to the {most} that {system} has.")
            self.lines.append(
                _(line, ours=f"{self._ours:g}", most=f"{most:g}", system=export.system)
            )

    def _feedback(self, folder: Folder, result: Result) -> dict[str, bytes]:
        """The student's entry in the zip, in a form that opens under the name that it will get."""
        record, export = result.record, self._export
        stem, page = f"{self._assignment.name}-feedback", folder.feedback(record).read_bytes()
        suffix = PurePath(record.uploaded_as).suffix.lower() if export.renames_feedback else ".html"
        path = export.feedback_path(self._row(result), record.downloaded_as, stem + suffix)
        if path and suffix == ".html":
            return {path: page}
        if path and suffix == ".ipynb":
            return {path: feedback_notebook(result, self._assignment)}
        if path and suffix == ".zip":
            return {path: _zipped({f"{stem}.html": page})}
        reason = Phrase(
            "Only the feedback is left out: Canvas returns it under the name of a notebook or zip "
            "handed in there, and there is none. Send the page in feedback/ yourself."
        )
        self._left_out[reason].append(record.student_id)
        return {}

    def _row(self, result: Result) -> Row:
        return self._rows.get(result.record.slug, {})

    def _most(self, row: Row) -> float:
        return self._export.most(row, self._column) or self._ours

    def _grade(self, result: Result) -> float:
        return round((result.total or 0) * self._most(self._row(result)) / (self._ours or 1), 2)

    def _why_not(self, result: Result) -> Phrase | None:
        if not self._row(result):
            return Phrase("Not on the roster.")
        if result.decisions:
            return Phrase("A mark waits for your decision.")
        if result.total is None and result.score is None:
            return Phrase("No notebook has been graded. Type the student's points into total.")
        if result.total is None:
            return Phrase("The written answer is not marked yet.")
        return self._export.obstacle(self._row(result), self._column, self._grade(result))

    def _dilemma(self, result: Result) -> Dilemma | None:
        there, grade = self._row(result).get(self._column, ""), self._grade(result)
        if there in ("", "-") or number_in(there) == grade:
            return None
        text = Phrase(
            "{system} has the grade {there}, and the one here is {grade}. In the column decision, "
            "type keep to leave that, or replace to upload this.",
            system=self._export.system,
            there=quoted(there),
            grade=f"{grade:g}",
        )
        return Dilemma(key_of(ELSEWHERE, there, grade), text)


def _zipped(files: dict[str, bytes]) -> bytes:
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return packed.getvalue()
