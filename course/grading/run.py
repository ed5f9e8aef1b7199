"""Grade a class in parallel, skipping what an earlier run has done, and write the reports."""

import contextlib
import threading
from collections import Counter
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import replace
from pathlib import Path
from typing import Any

from nbformat import NotebookNode
from tqdm import tqdm

from prfkit.files import printable
from prfkit.text import Phrase

from ..publishing.assignment import Assignment
from . import pages, spreadsheet
from .choice import choose, listing, why_stray
from .files import File, files_in
from .folder import Folder, Record, slug_of
from .gradebook import Gradebook
from .kernel import Limits
from .notebooks import Work
from .owners import owners
from .results import Result, results_of
from .roster import Student, read_roster
from .submission import grade_work

Graded = tuple[Record, NotebookNode | None]


def grade(
    assignment: Assignment,
    submissions: Path,
    out: Path,
    *,
    roster: Path | None,
    jobs: int,
    limits: Limits,
    language: str,
) -> None:
    if out.resolve().is_relative_to(submissions.resolve()):
        raise ValueError(f"--out is inside {submissions}. Choose a folder outside the hand-ins.")
    students = read_roster(roster) if roster else None
    with files_in(submissions) as files:
        if roster:
            files = [f for f in files if (submissions / f.path).resolve() != roster.resolve()]
        owned, strays = owners(files, students, assignment.name, submissions.is_file())
        folder = Folder(out, assignment.name)
        with contextlib.closing(Gradebook(folder, assignment)) as book:
            if message := spreadsheet.take_typed_marks(folder, book, assignment):
                print(message)
            run = Run(assignment, folder, book, limits)
            if students:
                run.forget_dropouts(students)
            run.grade(owned, jobs)
            unmatched = [listing(file, "", why_stray(file, assignment)) for file in strays]
            folder.set_aside(submissions, unmatched + run.set_aside)
            results = results_of([run.records[x] for x in sorted(run.records)], book, assignment)

    spreadsheet.write_grades(folder, results, assignment, language)
    for result in results:
        pages.write_feedback(folder, result, assignment, language)
    pages.write_summary(folder, results, assignment, language)
    _tell(results, folder, run.count, language)


class Run:
    """Kernels are driven from threads, and only the calling thread writes anything."""

    def __init__(
        self, assignment: Assignment, folder: Folder, book: Gradebook, limits: Limits
    ) -> None:
        self._assignment, self._folder, self._book, self._limits = assignment, folder, book, limits
        in_gradebook = book.students()
        self.records = {
            slug: record
            for slug, record in folder.records().items()
            if record.status != "graded" or slug in in_gradebook
        }
        self.set_aside: list[dict[str, Any]] = []
        self.count = 0  # of the notebooks run this time

    def forget_dropouts(self, roster: list[Student]) -> None:
        """Those who have left the roster and never handed anything in."""
        for slug in self.records.keys() - {slug_of(student.id) for student in roster}:
            if self.records[slug].status == "missing":
                self._folder.forget(self.records.pop(slug))

    def grade(self, owned: dict[Student, list[File]], jobs: int) -> None:
        cancel = threading.Event()
        running: set[Future[Graded]] = set()
        progress = tqdm(total=len(owned), desc=self._assignment.name, unit="student")
        with ThreadPoolExecutor(jobs) as pool, progress:

            def finish_until(left: int) -> None:
                while len(running) > left:
                    for future in wait(running, return_when=FIRST_COMPLETED).done:
                        running.remove(future)
                        self._store(*future.result())
                        progress.update()

            try:
                for student, files in owned.items():
                    if task := self._plan(student, files):
                        finish_until(jobs)  # so memory holds a few notebooks, not the class
                        running.add(
                            pool.submit(grade_work, *task, self._assignment, self._limits, cancel)
                        )
                    else:
                        progress.update()
                finish_until(0)
            finally:
                cancel.set()
                pool.shutdown(cancel_futures=True)

    def _plan(self, student: Student, files: list[File]) -> tuple[Work, Record] | None:
        """The work to run; or None, once the student's record has been brought up to date."""
        chosen, reasons = choose(files, self._assignment)
        self.set_aside += [listing(file, student.id, why) for file, why in reasons.items()]
        file_notes = [
            Phrase("Not graded: {path}. {reason}", path=file.path, reason=reason)
            for file, reason in reasons.items()
        ]
        earlier = self.records.get(slug_of(student.id), Record(student.id))
        record = Record(student.id, student.name or earlier.name, file_notes=file_notes)
        if chosen:
            record.language, record.file_digest = chosen.work.language, chosen.digest
            record.source_digest = self._assignment.digest
            if not _still_holds(earlier, record, self._limits):
                return chosen.work, record
        elif files and earlier.status == "graded":
            file_notes.append(Phrase("The score is that of an earlier hand-in."))
        elif files:
            earlier, file_notes = replace(record, status="unreadable", notes=file_notes), []
        elif earlier.status == "missing":
            earlier.notes = [Phrase("No file was found.")]
        else:
            file_notes = earlier.file_notes
        self._save(replace(earlier, student_id=student.id, name=record.name, file_notes=file_notes))
        return None

    def _store(self, record: Record, notebook: NotebookNode | None) -> None:
        if notebook is not None:
            earlier = self.records.get(record.slug)
            is_new_file = not earlier or earlier.file_digest != record.file_digest
            self._book.save(record, notebook, is_new_file)
        self._save(record)  # last, so that an interruption can only cause a second run
        self.count += 1

    def _save(self, record: Record) -> None:
        self.records[record.slug] = record
        self._folder.save(record)


def _still_holds(earlier: Record, new: Record, limits: Limits) -> bool:
    return (
        earlier.status == "graded"
        and (earlier.file_digest, earlier.source_digest) == (new.file_digest, new.source_digest)
        and earlier.limits in ([], [limits.seconds, limits.megabytes])
    )


def _tell(results: list[Result], folder: Folder, count: int, language: str) -> None:
    for result in results:
        if result.flags or result.record.status == "failed":
            print(printable(f"{result.record.student_id}: {result.remarks(language)}"))
    for file in folder.not_graded:
        print(printable(f"Not graded: {file['path']}. {file['reason'][language]}"))
    statuses = Counter(result.record.status for result in results)
    tally = ", ".join(f"{number} {status}" for status, number in sorted(statuses.items()))
    print(f"{tally or 'No students'}. Notebooks run this time: {count}.")
    if unmarked := sum(mark.points is None for each in results for mark in each.marks.values()):
        print(f"Written answers to mark in Formgrader: {unmarked}. Then run this command again.")
    print(f"Wrote grades.csv, summary.html and feedback/ in {folder.path}")
