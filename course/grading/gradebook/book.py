"""Points go into nbgrader's gradebook, where Formgrader adds the marks given by hand."""

from collections import defaultdict
from dataclasses import dataclass
from html import escape
from typing import Any

import nbformat
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from nbformat import NotebookNode, v4
from nbgrader import api, dbutil, preprocessors, utils
from sqlalchemy import URL, NullPool, create_engine

from prfkit.text import _

from ...publishing import output
from ...publishing.assignment import ID_CELL, Assignment, grade_id
from ...questions import Finding
from ..folder import Folder, Record
from .comments import OLD, closed, to_send, withheld

CONFIG = """\
# Start JupyterLab in this folder, and Formgrader finds the gradebook.
c = get_config()
c.CourseDirectory.course_id = "default_course"
# nbgrader's own feedback shows hidden tests and model answers, so keep it out of feedback/.
c.CourseDirectory.feedback_directory = "nbgrader_feedback"
c.Exchange.root = "."  # unused, but Formgrader complains if its default folder is missing
"""
FRESH_ROWS = """
# Formgrader would go on showing rows that it read before `grade` changed them.
from nbgrader.server_extensions.formgrader.base import BaseHandler
BaseHandler.on_finish = lambda handler: handler.gradebook.db.remove()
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
        self._item_of = assignment.item_of | {ID_CELL: ""}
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
        folder.write(folder.notebook("source"), nbformat.writes(assignment.master("en")))
        config = folder.path / "nbgrader_config.py"
        settings = config.read_bytes() if config.exists() else CONFIG.encode()
        if b"BaseHandler.on_finish" not in settings:  # what the marker added there stays
            output.write(config, settings + FRESH_ROWS.encode())
        for each in self._book.db.query(api.Comment).filter(api.Comment.manual_comment != ""):
            each.manual_comment = closed(each.manual_comment)
        self._book.db.commit()

    def close(self) -> None:
        self._book.close()

    def save(
        self, record: Record, notebook: NotebookNode, worked: set[str], redone: set[str]
    ) -> None:
        """`worked` names the items that the student has worked on, and `redone` those changed."""
        self._book.update_or_create_student(record.slug, last_name=record.name or None)
        with self._book.db.no_autoflush:  # or SQLAlchemy warns of nbgrader's half-made rows
            self._book.update_or_create_submission(self._name, record.slug)
        cells, stale = {grade_id(cell): cell for cell in notebook.cells}, set(redone)
        submission = self._submission(record.slug)
        for grade in submission.grades:
            if utils.is_solution(cells[grade.name]):
                grade.auto_score = None if grade.name in worked else 0
            else:
                score = utils.determine_grade(cells[grade.name])[0]
                stale |= {grade.name} if score != grade.auto_score else set()
                grade.auto_score = score
            if not _is_by_hand(grade):
                grade.needs_manual_grade = grade.auto_score is None
            elif grade.name in stale:  # the mark stays, and the marker is asked
                grade.needs_manual_grade = grade.score != grade.auto_score
        for comment in submission.comments:
            item = self._item_of[comment.name]
            if comment.manual_comment and (item in stale if item else stale):
                comment.manual_comment = withheld(comment.manual_comment)
        self._book.db.commit()
        for name, findings in record.findings.items():
            cells[name].outputs += map(_for_the_marker, findings)
        path = self._folder.notebook("autograded", record.slug)
        self._folder.write(path, nbformat.writes(notebook))

    def marks(self, slug: str) -> dict[str, Mark]:
        return {grade.name: _mark(grade) for grade in self._submission(slug).grades}

    def automatic(self, slug: str) -> float:
        return float(sum(grade.auto_score or 0 for grade in self._submission(slug).grades))

    def comments(self, slug: str) -> tuple[dict[str, list[str]], list[str]]:
        """The marker's by item, "" being the whole; and the cells that have old ones."""
        current, old = defaultdict(list), []
        for each in self._submission(slug).comments:
            if text := to_send(each.manual_comment or ""):
                current[self._item_of[each.name]].append(text)
            if OLD in (each.manual_comment or ""):
                old.append(each.name)
        return dict(current), old

    def mark_by_hand(self, slug: str, item: str, points: float, needs_review: bool) -> None:
        grade = self._book.find_grade(item, self._name, self._name, slug)
        grade.manual_score, grade.needs_manual_grade = points, needs_review
        grade.extra_credit = None  # the table shows the sum, so a typed mark stands for both
        self._book.db.commit()

    def _submission(self, slug: str) -> Any:
        self._book.db.expire_all()  # Formgrader may have written since
        return self._book.find_submission_notebook(self._name, self._name, slug)


def _for_the_marker(finding: Finding) -> Any:
    """Formgrader shows it under the question's score."""
    name, text = escape(finding["name"]), escape(str(finding["text"])[:500])
    return v4.new_output("display_data", {"text/html": f"<p>✗ <b>{name}</b> {text}</p>"})


def _is_by_hand(grade: Any) -> bool:
    return grade.manual_score is not None or bool(grade.extra_credit)


def _mark(grade: Any) -> Mark:
    if grade.manual_score is grade.auto_score is None:
        return Mark(None, None, by_hand=False, needs_review=False)
    by_hand = _is_by_hand(grade)
    return Mark(grade.score, grade.auto_score, by_hand, by_hand and grade.needs_manual_grade)


def _open(url: URL) -> Any:
    # nbgrader would stamp a new database by running `alembic`, which may not be on the PATH.
    with create_engine(url, poolclass=NullPool).begin() as connection:
        schema = MigrationContext.configure(connection)
        if schema.get_current_revision() is None:
            schema.stamp(ScriptDirectory(dbutil.ALEMBIC_DIR), "head")
    return api.Gradebook(url)
