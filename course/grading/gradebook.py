"""Points go into nbgrader's gradebook, where Formgrader adds the marks given by hand."""

from dataclasses import dataclass
from typing import Any

import nbformat
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from nbformat import NotebookNode
from nbgrader import api, dbutil, preprocessors, utils
from sqlalchemy import URL, NullPool, create_engine
from sqlalchemy.exc import DatabaseError

from ..publishing.assignment import Assignment, grade_id
from .folder import Folder, Record, write_whole

CONFIG = """\
# Start JupyterLab in this folder, and Formgrader finds the gradebook.
c = get_config()
c.CourseDirectory.course_id = "default_course"
# nbgrader's own feedback shows hidden tests and model answers, so keep it out of feedback/.
c.CourseDirectory.feedback_directory = "nbgrader_feedback"
c.Exchange.root = "."  # unused, but Formgrader complains if its default folder is missing
"""


@dataclass(frozen=True)
class Mark:
    points: float | None  # None until a written answer is marked
    by_hand: bool
    needs_review: bool
    comment: str


class Gradebook:
    def __init__(self, folder: Folder, assignment: Assignment) -> None:
        self._folder, self._name = folder, assignment.name
        self._url = URL.create("sqlite", database=str(folder.path / "gradebook.db"))
        self._book: Any = _open(self._url)
        self._book.update_or_create_assignment(self._name)
        where = {"notebook": self._name, "assignment": self._name, "db_url": self._url}
        try:
            preprocessors.SaveCells().preprocess(assignment.master("en"), {"nbgrader": where})
        except RuntimeError:
            self.close()
            raise ValueError(
                f"Cells were added to or removed from {self._name} since {folder.path} was "
                "graded. Undo that, or choose a new --out."
            ) from None
        self._book.db.expire_all()
        write_whole(folder.notebook("source"), nbformat.writes(assignment.master("en")))
        if not (config := folder.path / "nbgrader_config.py").exists():
            write_whole(config, CONFIG)

    def close(self) -> None:
        self._book.close()

    def students(self) -> set[str]:
        return {each.student_id for each in self._book.assignment_submissions(self._name)}

    def save(self, record: Record, notebook: NotebookNode, is_new_file: bool) -> None:
        self._book.update_or_create_student(record.slug, last_name=record.name or None)
        with self._book.db.no_autoflush:  # or SQLAlchemy warns of nbgrader's half-made rows
            self._book.update_or_create_submission(self._name, record.slug)
        cells = {grade_id(cell): cell for cell in notebook.cells}
        for grade in self._submission(record.slug).grades:
            grade.auto_score, _most = utils.determine_grade(cells[grade.name])
            if grade.manual_score is None:
                grade.needs_manual_grade = grade.auto_score is None
            elif is_new_file:
                grade.needs_manual_grade = True
        self._book.db.commit()
        write_whole(self._folder.notebook("autograded", record.slug), nbformat.writes(notebook))

    def marks(self, slug: str) -> dict[str, Mark]:
        submission = self._submission(slug)
        comments = {comment.name: comment.manual_comment for comment in submission.comments}
        marks = {}
        for grade in submission.grades:
            by_hand = grade.manual_score is not None
            marks[grade.name] = Mark(
                points=grade.score if by_hand or grade.auto_score is not None else None,
                by_hand=by_hand,
                needs_review=by_hand and grade.needs_manual_grade,
                comment=comments.get(grade.name) or comments.get(f"{grade.name}_answer") or "",
            )
        return marks

    def mark_by_hand(self, slug: str, item: str, points: float) -> None:
        grade = self._book.find_grade(item, self._name, self._name, slug)
        grade.manual_score, grade.needs_manual_grade = points, False
        self._book.db.commit()

    def _submission(self, slug: str) -> Any:
        return self._book.find_submission_notebook(self._name, self._name, slug)


def _open(url: URL) -> Any:
    try:
        # nbgrader would stamp a new database by running `alembic`, which may not be on the PATH.
        with create_engine(url, poolclass=NullPool).begin() as connection:
            schema = MigrationContext.configure(connection)
            if schema.get_current_revision() is None:
                schema.stamp(ScriptDirectory(dbutil.ALEMBIC_DIR), "head")
        return api.Gradebook(url)
    except DatabaseError as error:
        raise ValueError(
            f"{url.database} cannot be used: {error.orig}. "
            "Stop any other grading run, restore it from a copy, or choose a new --out."
        ) from None
