"""`python -m course grade` beside plain `nbgrader autograde`, on the same submissions."""

import contextlib
import csv
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import nbformat
import psutil
from nbgrader.api import Gradebook

from course.publishing.assignment import Assignment

ROOT = Path(__file__).parents[2]
JOBS = 2
DEADLINE = 3 * 3600  # seconds for one command; plain nbgrader is the slow one


def measure(submissions: int = 200) -> dict[str, float]:
    """Seconds for each grader, and our peak memory in MB at a tenth of the class and at all.

    Plain nbgrader starts afresh for each notebook, so it grades the tenth, and is scaled up.
    """
    assignment, small = Assignment("hw1"), max(2 * JOBS, submissions // 10)
    with tempfile.TemporaryDirectory() as scratch:
        course = Path(scratch)
        _hand_in(assignment, course / "all", submissions)
        _hand_in(assignment, course / "submitted", small)
        _seconds, small_peak = _ours(
            course / "submitted", course / "few_out"
        )  # also warms the caches
        seconds, peak = _ours(course / "all", course / "out")
        plain_seconds = _plain(assignment, course) * submissions / small
        _require_same_scores(course)
    return {
        "submissions": submissions,
        "ours_seconds": seconds,
        "nbgrader_seconds": plain_seconds,
        "speedup": plain_seconds / seconds,
        "small_submissions": small,
        "small_peak_mb": small_peak,
        "full_peak_mb": peak,
    }


def _hand_in(assignment: Assignment, folder: Path, count: int) -> None:
    """In English alone, as nbgrader holds one text for a locked cell. Every third has a slip."""
    for number in range(count):
        notebook = assignment.solved("en", f"s{number:04}")
        for cell in notebook.cells if number % 3 == 0 else []:
            cell.source = cell.source.replace(" if true_alarms > 0 else np.nan", "")
        _write(notebook, folder / f"s{number:04}" / "hw1" / "hw1.ipynb")


def _write(notebook: nbformat.NotebookNode, path: Path) -> None:
    path.parent.mkdir(parents=True)
    path.write_text(nbformat.writes(notebook), encoding="utf-8")


def _ours(submissions: Path, out: Path) -> tuple[float, float]:
    return _run(["course", "grade", "hw1", submissions, "--out", out, "--jobs", str(JOBS)], ROOT)


def _plain(assignment: Assignment, course: Path) -> float:
    _write(assignment.master("en"), course / "source" / "hw1" / "hw1.ipynb")
    # The answer cells are blank already, and nbgrader would overwrite them with its own stub.
    _run(["nbgrader", "generate_assignment", "hw1", "--ClearSolutions.enabled=False"], course)
    return _run(["nbgrader", "autograde", "hw1"], course)[0]


def _run(arguments: list[str | Path], folder: Path) -> tuple[float, float]:
    """Seconds from start to exit, and the peak MB of the process and its children together."""
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    environment = os.environ | {"PYTHONPATH": str(ROOT), "PATH": path}
    with tempfile.TemporaryFile() as log:
        start, peak = time.perf_counter(), 0
        command = [sys.executable, "-m", *arguments]
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log)
        while process.poll() is None:
            if time.perf_counter() - start > DEADLINE:
                process.kill()
                raise TimeoutError(f"{arguments[0]} ran for more than {DEADLINE} s.")
            peak = max(peak, _memory(process.pid))
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(0.1)
        seconds = time.perf_counter() - start
        if process.returncode:
            log.seek(0)
            raise RuntimeError(log.read().decode(errors="replace")[-3000:])
    return seconds, peak / 10**6


def _memory(pid: int) -> int:
    """Resident memory, which counts the pages that forked kernels share once for each."""
    total = 0
    with contextlib.suppress(psutil.Error):
        parent = psutil.Process(pid)
        for process in [parent, *parent.children(recursive=True)]:
            total += process.memory_info().rss
    return total


def _require_same_scores(course: Path) -> None:
    with (course / "few_out" / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        ours = {row["student_id"]: float(row["score"]) for row in csv.DictReader(file)}
    with Gradebook(f"sqlite:///{course / 'gradebook.db'}") as book:
        theirs = {each.student_id: each.code_score for each in book.assignment_submissions("hw1")}
    if ours != theirs or min(ours.values()) == 0:
        raise RuntimeError(f"The graders did not do the same work:\n{ours}\n{theirs}")


if __name__ == "__main__":
    for name, value in measure(*map(int, sys.argv[1:2])).items():
        print(f"{name:18} {round(value, 2):g}")
