"""Run a notebook with nbgrader's executor, so that one bad cell does not take the others down."""

import contextlib
import logging
import threading
import time
from typing import Any

from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode, v4
from nbgrader import preprocessors, utils

from prfkit.text import Phrase

from ...publishing.assignment import HIDDEN_TESTS, Assignment, grade_id
from ...questions import Marks
from ..intake.notebooks import Unreadable
from .handover import ANSWERS_TYPE, judged, request
from .kernel import GRACE_SECONDS, Kernel, Limits
from .restore import is_untouched

MOST_KERNELS = 6
TIMEOUTS_A_NOTEBOOK = 10
LEAST_SECONDS_A_NOTEBOOK = 60
MOST_OUTPUT = 1_000_000  # characters kept from one cell
MOST_OUTPUTS = 200
MOST_REPLY = 20_000_000  # characters of the answers to one question
MOST_ERROR, MOST_FRAMES = 2000, 10  # characters of a message or a frame, and frames
SHOWN_TYPES = ("text/plain", "image/png")  # HTML and scripts would run in Formgrader
QUIET = logging.Logger(__name__, logging.CRITICAL)  # accidents go into the notes instead


class Failed(Unreadable):
    """The notebook could not be marked, which is not the same as a zero."""


def show_marks(cell: NotebookNode, marks: Marks) -> None:
    """nbgrader reads partial credit from a test's result."""
    cell.outputs = [v4.new_output("execute_result", {"text/plain": f"{marks.points:g}"})]


class Executor(preprocessors.Execute):  # type: ignore[misc]
    """Runs one student's notebook. When a cell kills the kernel, it starts again without it."""

    def __init__(
        self, assignment: Assignment, student_id: str, limits: Limits, cancel: threading.Event
    ) -> None:
        super().__init__(timeout=None, record_timing=False, log=QUIET)
        self.iopub_timeout = limits.seconds + GRACE_SECONDS
        self.store_widget_state = False
        self._assignment, self._student_id = assignment, student_id
        self._limits, self._cancel = limits, cancel
        self._allowed = max(LEAST_SECONDS_A_NOTEBOOK, TIMEOUTS_A_NOTEBOOK * limits.seconds)
        self._deadline = time.monotonic() + self._allowed
        self._fatal: set[int] = set()
        self._current: int | None = None
        self.stopped: dict[int, Phrase] = {}  # why, by the cell's index
        self.marks: dict[int, Marks] = {}  # of the tests that are in the key, likewise
        self.errors: dict[int, list[str]] = {}  # likewise; a test has those of its function

    def run(self, notebook: NotebookNode) -> None:
        for _attempt in range(MOST_KERNELS):
            with Kernel(self._limits, self._cancel, self._assignment.files) as self._kernel:
                try:
                    self._run_once(notebook)
                    return self._finish(notebook)
                except (DeadKernelError, CellTimeoutError):
                    if self._current is not None:
                        self._fatal.add(self._current)
                        self.stopped[self._current] = self._reason()
                finally:
                    if self.kc:
                        self.kc.stop_channels()
        raise Failed(Phrase("The kernel died {count} times.", count=MOST_KERNELS))

    def _run_once(self, notebook: NotebookNode) -> None:
        self._current, self.marks = None, {}
        try:
            self.preprocess(notebook, {}, km=self._kernel.manager)
        except RuntimeError as error:
            if self._current is None:
                raise Failed(Phrase("The kernel did not start. Is --memory too low?")) from error
            raise
        # An answer may have been written below its test.
        for index, marks in list(self.marks.items()):
            if any(finding["kind"] == "blank" for finding in marks.findings):
                self.preprocess_cell(notebook.cells[index], {}, index)
                if self.marks[index].points < marks.points:
                    self.marks[index] = marks

    def preprocess_cell(self, cell: NotebookNode, resources: Any, index: int) -> tuple[Any, Any]:
        # An untouched "x = ..." would wipe out an answer given in another cell.
        if cell.cell_type != "code" or index in self._fatal or is_untouched(cell):
            return cell, resources
        if time.monotonic() > self._deadline or self._cancel.is_set():
            raise Failed(Phrase("It ran for more than {seconds} seconds.", seconds=self._allowed))
        self._current, self._room, self._reply = index, MOST_OUTPUT, None
        self._kernel.begin_cell()
        source, cell.source = cell.source, self._code_of(cell)
        try:
            super().preprocess_cell(cell, resources, index)
        finally:
            cell.source = source
        self._kernel.end_cell()
        errors = [out for out in cell.outputs if out.output_type == "error"]
        for error in errors:
            error.ename, error.evalue = error.ename[:MOST_ERROR], error.evalue[:MOST_ERROR]
            error.traceback = [line[:MOST_ERROR] for line in error.traceback[-MOST_FRAMES:]]
        self.errors[index] = [f"{error.ename}: {error.evalue}" for error in errors]
        if self._kernel.was_killed:
            raise DeadKernelError
        if self._kernel.cap_reached:
            self.stopped[index] = self._reason()
        if self._reply and (question := self._assignment.questions.get(grade_id(cell))):
            with contextlib.suppress(Exception):  # the key's fault or the reply's: see _finish
                self.marks[index], raised = judged(question, self._reply, self._student_id)
                self.errors[index] += raised
        return cell, resources

    def output(self, outs: list[NotebookNode], msg: Any, display_id: Any, cell_index: int) -> Any:
        content = msg["content"]
        if "data" in content:
            if ANSWERS_TYPE in content["data"] and len(str(content)) <= MOST_REPLY:
                self._reply = content["data"][ANSWERS_TYPE]
            content["data"] = {k: v for k, v in content["data"].items() if k in SHOWN_TYPES}
        self._room -= len(str(content))
        is_first_error = msg["msg_type"] == "error" and not any("ename" in out for out in outs)
        if is_first_error or (self._room > 0 and len(outs) < MOST_OUTPUTS):
            return super().output(outs, msg, display_id, cell_index)
        return None

    def handle_comm_msg(self, outs: list[NotebookNode], msg: Any, cell_index: int) -> None:
        """Widgets get no stand-in for a browser, so what they show stays in their cell."""

    def _code_of(self, cell: NotebookNode) -> str:
        """A visible check carries no points, so nothing that goes wrong in it may cost any."""
        question = self._assignment.questions.get(grade_id(cell))
        if question and (hidden := HIDDEN_TESTS.search(cell.source)):
            return f"{hidden[1]}\n{request(question, self._student_id)}"
        return str(cell.source)

    def _reason(self) -> Phrase:
        if self._kernel.cap_reached == "time":
            return Phrase("it ran for more than {seconds} s", seconds=self._limits.seconds)
        if self._kernel.cap_reached == "memory":
            return Phrase("it used more than {megabytes} MB", megabytes=self._limits.megabytes)
        return Phrase("it ended the kernel")

    def _finish(self, notebook: NotebookNode) -> None:
        for index, cell in enumerate(notebook.cells):
            is_keyed = grade_id(cell) in self._assignment.questions
            if is_keyed and index in self.marks:
                show_marks(cell, self.marks[index])
                continue
            if is_keyed and index not in self.stopped:
                raise Failed(Phrase("The tests of {name} could not run.", name=grade_id(cell)))
            if is_keyed or index in self._fatal:  # to nbgrader, a test with no error has passed
                reason = self.stopped[index]["en"]
                cell.outputs = [
                    v4.new_output("error", ename="Stopped", evalue=reason, traceback=[reason])
                ]
            if cell.cell_type != "code" or not utils.is_locked(cell):
                continue
            if not utils.is_grade(cell):
                if index in self.stopped:
                    reason_text = self.stopped[index]
                    raise Failed(Phrase("A given cell was stopped: {reason}.", reason=reason_text))
                continue
            # nbgrader fails a test for any warning, and reads the first value shown as the score.
            results = [out for out in cell.outputs if out.output_type == "execute_result"]
            errors = [out for out in cell.outputs if out.output_type == "error"]
            cell.outputs = errors or results[-1:]
        preprocessors.LimitOutput().preprocess(notebook, {})
