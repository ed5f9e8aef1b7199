"""Run, in parallel, the notebooks whose records are out of date."""

import threading
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import replace
from importlib.machinery import PathFinder

from nbformat import NotebookNode
from tqdm import tqdm

from prfkit.text import Phrase

from ...publishing.assignment import Assignment
from ..folder import Folder, Record, slug_of
from ..gradebook.book import Gradebook
from ..intake.notebooks import Unreadable, Work, read_work
from ..intake.roster import Roster
from ..intake.taking import Intake
from .kernel import Limits
from .probe import require_box
from .restore import restore
from .sections import Sections, work_in
from .submission import grade_work

Graded = tuple[Record, NotebookNode | None]
KEY_CHANGED = Phrase("The assignment's source or key changed.")
OF_THE_DOWNLOAD = ("downloaded_as", "uploaded_as", "is_late")


class Batch:
    """Kernels are driven from threads, and only the calling thread writes anything."""

    def __init__(
        self, assignment: Assignment, folder: Folder, book: Gradebook, limits: Limits, edition: int
    ) -> None:
        self._assignment, self._folder, self._book = assignment, folder, book
        self._limits, self._edition = limits, edition
        self.records = folder.records()
        self.count = 0  # of the notebooks run this time

    def forget_dropouts(self, roster: Roster) -> None:
        """Those who have left the roster and never handed anything in."""
        for slug in self.records.keys() - {slug_of(student.id) for student in roster.students}:
            if self.records[slug].status == "missing" and self.records[slug].total is None:
                self._folder.forget(self.records.pop(slug))

    def grade(self, intake: Intake, jobs: int) -> None:
        cancel = threading.Event()
        running: set[Future[Graded]] = set()
        progress = tqdm(total=len(intake.records), desc=self._assignment.name, unit="student")
        with ThreadPoolExecutor(jobs) as pool, progress:

            def finish_until(left: int) -> None:
                while len(running) > left:
                    for future in wait(running, return_when=FIRST_COMPLETED).done:
                        running.remove(future)
                        self._store(*future.result())
                        progress.update()

            try:
                for slug, record in intake.records.items():
                    if task := self._task(record, slug in intake.offered):
                        if self._assignment.is_run and self._limits.is_boxed:
                            require_box(self._assignment.folder, self._folder.path)
                        finish_until(jobs)  # so memory holds a few notebooks, not the class
                        running.add(
                            pool.submit(grade_work, *task, self._assignment, self._limits, cancel)
                        )
                    else:
                        self._save(record)
                        progress.update()
                finish_until(0)
            finally:
                cancel.set()
                pool.shutdown(cancel_futures=True)

    def _task(self, record: Record, is_offered: bool) -> tuple[Work, Record] | None:
        earlier = self.records.get(record.slug, Record(record.student_id))
        if not (is_offered or record.status == "graded"):
            return None
        cause = why_run(earlier, record, self._assignment.digest, self._limits)
        if not cause and earlier.automatic not in (None, self._book.automatic(record.slug)):
            cause = Phrase("The gradebook held the score of other work.")
        if not cause:
            return None
        try:
            work = read_work(self._folder.copy_of(record).read_bytes(), self._assignment)
        except (FileNotFoundError, Unreadable):  # format 1 kept no copies
            return None
        digest = self._assignment.digest
        return work, replace(record, source_digest=digest, cause=cause, edition=self._edition)

    def _store(self, record: Record, notebook: NotebookNode | None) -> None:
        earlier = self.records.get(record.slug)
        if notebook is not None:
            now = work_in(notebook, self._assignment)
            before = self._work_before(record, earlier, now)
            redone = {name for name in {*before, *now} if before.get(name) != now.get(name)}
            marks = self._book.marks(record.slug) if record.cause == KEY_CHANGED else None
            self._book.save(record, notebook, worked=set(now), redone=redone)
            record.automatic = self._book.automatic(record.slug)
            if earlier and marks == self._book.marks(record.slug):  # a new key alone is no news
                record.cause, record.edition = earlier.cause, earlier.edition
        elif earlier and earlier.status == "graded":
            setback = Phrase(
                "{path} could not be run, so the earlier score stays. {reason}",
                path=record.path,
                reason=record.notes[0],
            )
            download = {name: getattr(record, name) for name in OF_THE_DOWNLOAD}
            record = replace(earlier, setback=setback, **download)
        self._save(record)  # last, so that an interruption can only cause a second run
        self.count += 1

    def _work_before(self, record: Record, earlier: Record | None, now: Sections) -> Sections:
        """What the marks in the gradebook were given for. If that is not known, nothing is safe."""
        if earlier and earlier.standing == record.standing:
            return now
        path = self._folder.current(record)
        if earlier and earlier.status == "graded":
            path = self._folder.copy_of(earlier)
        try:
            work = read_work(path.read_bytes(), self._assignment)
        except (FileNotFoundError, Unreadable):
            return {}
        assignment = self._assignment.at(work.data_version)
        return work_in(restore(work, assignment, "")[0], assignment)

    def _save(self, record: Record) -> None:
        if record.status == "graded" and (copy := self._folder.copy_of(record)).exists():
            self._folder.write(self._folder.current(record), copy.read_bytes())
        self.records[record.slug] = record
        self._folder.save(record)


def why_run(earlier: Record, new: Record, source_digest: str, limits: Limits) -> Phrase | None:
    """None if the earlier score still holds."""
    if earlier.status != "graded":
        return Phrase("{path} was graded.", path=new.path)
    if earlier.file_digest != new.file_digest:
        return Phrase("{path} replaced the earlier hand-in.", path=new.path)
    if earlier.contested_id != new.contested_id and new.contested_id:
        return Phrase("The ID {id} is also a classmate's.", id=new.contested_id[:40])
    if (earlier.contested_id, earlier.typed_id) != (new.contested_id, new.typed_id):
        return Phrase("The ID in the notebook was accepted.")
    if earlier.source_digest != source_digest:
        return KEY_CHANGED
    if installed := [x for x in earlier.lacking if x.isidentifier() and PathFinder.find_spec(x)]:
        return Phrase("{name} was installed.", name=installed[0])
    caps = limits.seconds, limits.megabytes
    if earlier.limits and any(now > then for now, then in zip(caps, earlier.limits, strict=True)):
        return Phrase("--timeout or --memory was raised.")
    return None
