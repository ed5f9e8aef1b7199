"""Grade one student's work: restore it, run it, and say what happened."""

import asyncio
import errno
import re
import threading
from dataclasses import replace

from jupyter_core.utils import ensure_event_loop
from nbformat import NotebookNode
from nbgrader import utils

from prfkit.text import LANGUAGES, Phrase
from prfkit.text.cells import printable

from ...publishing.assignment import Assignment, grade_id
from ...questions import Marks, Numbers
from ..folder import Record
from ..intake.notebooks import Work
from .execute import Executor, Failed, show_marks
from .kernel import Limits
from .restore import add_model_answers, is_untouched, restore

MOST_ACCIDENTS = 12
REFUSED = re.compile(  # the last three are how a refused look-up of a server's name ends
    r"^PermissionError|\[Errno 13?\]|name resolution|service not known|nodename nor servname"
)
NO_PACKAGE = re.compile(r"^ModuleNotFoundError: No module named '([\w.]{1,80})")


def grade_work(
    work: Work, record: Record, assignment: Assignment, limits: Limits, cancel: threading.Event
) -> tuple[Record, NotebookNode | None]:
    assignment = assignment.at(work.data_version)
    record = replace(record, limits=[], flags=[], findings={}, personal_values=[], setback=None)
    notebook, repairs = restore(work, assignment, record.data_id)
    if not assignment.is_run:
        return _read(record, notebook, repairs, assignment), notebook
    executor = Executor(assignment, record.data_id, limits, cancel)
    try:
        with asyncio.Runner(loop_factory=ensure_event_loop):  # Jupyter never closes a thread's loop
            executor.run(notebook)
    except Failed as failure:
        return replace(record, status="failed", notes=[failure.reason]), None
    except Exception as error:  # whatever one notebook does to the tools, the class goes on
        if isinstance(error, OSError) and error.errno == errno.ENOSPC:
            raise  # which is no fault of the notebook's
        reason = Phrase("The grader met an error: {error}.", error=printable(repr(error)[:200]))
        return replace(record, status="failed", notes=[reason]), None

    notes = _refusals(notebook, executor) + repairs + _accidents(notebook, executor)
    record = replace(record, status="graded", notes=notes)
    errors = [error for errors in executor.errors.values() for error in errors]
    packages = {found[1] for found in map(NO_PACKAGE.match, errors) if found}
    record.lacking = sorted(packages)[:MOST_ACCIDENTS]
    if executor.stopped:
        record.limits = [limits.seconds, limits.megabytes]
    if record.contested_id:
        record.flags = [
            Phrase(
                "This notebook was solved for the ID {other}, so the personal questions earn 0.",
                other=printable(record.contested_id[:40]),
            )
        ]
    elif record.typed_id:
        note = Phrase(
            "The ID typed in the notebook is {id}, so it was marked on that ID's data.",
            id=printable(record.typed_id[:40]),
        )
        record.notes.insert(0, note)
    for index, cell in enumerate(notebook.cells):
        if question := assignment.questions.get(name := grade_id(cell)):
            marks = executor.marks.get(index, Marks())
            record.personal_values += marks.given
            if record.contested_id and isinstance(question, Numbers):
                marks = Marks().lose("", "other", Phrase("The data is another student ID's."))
                show_marks(cell, marks)
            elif index not in executor.marks:
                text = Phrase("Its test was stopped: {reason}.", reason=executor.stopped[index])
                marks.lose("", "mistake", text)
            record.findings[name] = marks.findings
    add_model_answers(notebook, assignment.solved(work.language, record.data_id))
    return record, notebook


def _read(
    record: Record, notebook: NotebookNode, notes: list[Phrase], assignment: Assignment
) -> Record:
    """With no automatic part, nothing is run: the marker sees what the student saved."""
    del notebook.cells[0]  # the line that says whose data to draw
    if not any(cell.get("outputs") for cell in notebook.cells):
        notes.append(Phrase("The notebook was saved without its outputs."))
    example = assignment.solved(notebook.metadata.prfkit.language, record.student_id)
    texts = {cell.source.strip() for cell in example.cells if cell.cell_type == "markdown"}
    answers = {grade_id(x): x.source.strip() for x in notebook.cells if not is_untouched(x)}
    if same := [item.title for item in assignment.items if answers.get(item.name) in texts]:
        names = Phrase(*(", ".join(title[language] for title in same) for language in LANGUAGES))
        notes.append(Phrase("These are still the worked example's: {names}.", names=names))
    return replace(record, status="graded", notes=notes)


def _accidents(notebook: NotebookNode, executor: Executor) -> list[Phrase]:
    notes = []
    for index, cell in enumerate(notebook.cells):
        if cell.cell_type != "code" or utils.is_grade(cell):
            continue
        start = _start_of(cell)
        errors = [printable(out.ename[:40]) for out in cell.outputs if out.output_type == "error"]
        if reason := executor.stopped.get(index):
            notes.append(
                Phrase(
                    "The cell that starts “{start}” was stopped: {reason}.",
                    start=start,
                    reason=reason,
                )
            )
        elif errors and utils.is_solution(cell):
            notes.append(
                Phrase(
                    "The cell that starts “{start}” raised {error}.", start=start, error=errors[0]
                )
            )
    return notes[:MOST_ACCIDENTS]


def _refusals(notebook: NotebookNode, executor: Executor) -> list[Phrase]:
    cells = [
        f"“{_start_of(notebook.cells[index])}”"
        for index, errors in sorted(executor.errors.items())
        if any(map(REFUSED.search, errors))
    ]
    note = Phrase(
        "A notebook may not use the network, other programs or files outside its folder. "
        "That was refused in: {cells}.",
        cells=", ".join(cells[:MOST_ACCIDENTS]),
    )
    return [note] if cells else []


def _start_of(cell: NotebookNode) -> str:
    """A test goes by its name."""
    text = grade_id(cell) if utils.is_grade(cell) else cell.source.strip().split("\n")[0]
    return printable(text[:40])
