"""Points go into nbgrader's gradebook, where Formgrader adds the marks given by hand."""

import contextlib
from dataclasses import dataclass
from typing import Any

import nbformat
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from nbformat import NotebookNode
from nbgrader import api, dbutil, preprocessors, utils
from sqlalchemy import URL, NullPool, create_engine
from sqlalchemy.exc import DatabaseError

from prfkit.text import _

from ...publishing.assignment import Assignment, grade_id
from ..folder import Folder, Record, write_whole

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
    automatic: float | None
    by_hand: bool
    needs_review: bool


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
                _(
                    "Cells were added to or removed from {name} since {path} was graded. "
                    "Undo that, or choose a new --out.",
                    name=self._name,
                    path=folder.path,
                )
            ) from None
        self._book.db.expire_all()
        write_whole(folder.notebook("source"), nbformat.writes(assignment.master("en")))
        if not (config := folder.path / "nbgrader_config.py").exists():
            write_whole(config, CONFIG)

    def close(self) -> None:
        self._book.close()

    def students(self) -> set[str]:
        return {each.student_id for each in self._book.assignment_submissions(self._name)}

    def save(self, record: Record, notebook: NotebookNode) -> None:
        self._book.update_or_create_student(record.slug, last_name=record.name or None)
        with self._book.db.no_autoflush:  # or SQLAlchemy warns of nbgrader's half-made rows
            self._book.update_or_create_submission(self._name, record.slug)
        path, before = self._folder.notebook("autograded", record.slug), {}
        with contextlib.suppress(OSError, ValueError):
            before = _answers(nbformat.reads(path.read_text(encoding="utf-8"), as_version=4))
        cells, now = {grade_id(cell): cell for cell in notebook.cells}, _answers(notebook)
        for grade in self._submission(record.slug).grades:
            earlier = grade.auto_score, before.get(grade.name)
            grade.auto_score, _most = utils.determine_grade(cells[grade.name])
            if grade.manual_score is None:
                grade.needs_manual_grade = grade.auto_score is None
            elif earlier != (grade.auto_score, now.get(grade.name)):
                # The mark by hand was for other work. It stays, and the marker is asked.
                grade.needs_manual_grade = grade.manual_score != grade.auto_score
        self._book.db.commit()
        write_whole(path, nbformat.writes(notebook))

    def marks(self, slug: str) -> dict[str, Mark]:
        return {
            grade.name: Mark(
                points=None if grade.manual_score is grade.auto_score is None else grade.score,
                automatic=grade.auto_score,
                by_hand=grade.manual_score is not None,
                needs_review=grade.manual_score is not None and grade.needs_manual_grade,
            )
            for grade in self._submission(slug).grades
        }

    def comments(self, slug: str) -> dict[str, str]:
        """The marker's, by the name of the cell that each was typed under."""
        typed = {each.name: each.manual_comment for each in self._submission(slug).comments}
        return {name: text for name, text in typed.items() if text and text.strip()}

    def mark_by_hand(self, slug: str, item: str, points: float, needs_review: bool) -> None:
        grade = self._book.find_grade(item, self._name, self._name, slug)
        grade.manual_score, grade.needs_manual_grade = points, needs_review
        grade.extra_credit = None  # the table shows the sum, so a typed mark stands for both
        self._book.db.commit()

    def _submission(self, slug: str) -> Any:
        self._book.db.expire_all()  # Formgrader may have written since
        return self._book.find_submission_notebook(self._name, self._name, slug)


def _answers(notebook: NotebookNode) -> dict[str, str]:
    """What the student wrote for each question."""
    answers = filter(utils.is_solution, notebook.cells)
    return {grade_id(cell).removesuffix("_answer"): cell.source.strip() for cell in answers}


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
            _(
                "{path} cannot be used: {error}. Restore it from a copy, or choose a new --out.",
                path=url.database,
                error=error.orig,
            )
        ) from None
