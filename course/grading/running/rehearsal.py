"""Before an assignment is handed out, its model answer is graded as a student's would be."""

import threading

import nbformat
from nbgrader import utils

from prfkit.text import _, get_language

from ...publishing.assignment import Assignment, grade_id
from ..folder import Record
from ..intake.notebooks import read_work
from .kernel import Limits
from .submission import grade_work

STUDENTS = ("s001", "s002")  # on one student's data, two questions may agree by luck
LIMITS = Limits(seconds=300, megabytes=4096, is_boxed=False)  # the code is the instructor's own


def require_full_marks(assignment: Assignment) -> None:
    for student in STUDENTS if assignment.is_run else ():
        model = nbformat.writes(assignment.solved(get_language(), student)).encode()
        work = read_work(model, assignment)
        record, notebook = grade_work(work, Record(student), assignment, LIMITS, threading.Event())
        tests = [x for x in notebook.cells if utils.is_grade(x)] if notebook else []
        marks = {grade_id(x): utils.determine_grade(x) for x in tests if not utils.is_solution(x)}
        lost = [f"{name}: {got:g}/{most:g}" for name, (got, most) in marks.items() if got < most]
        if lost or not notebook:
            problem = _(
                "Nothing was released, because the model answer does not earn full marks. Make "
                "{name}.md agree with its key, and name any data file in a cell that students see.",
                name=assignment.name,
            )
            raise ValueError("\n  ".join([problem, *lost, *map(str, record.notes)]))
