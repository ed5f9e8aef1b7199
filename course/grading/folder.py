"""The output folder: an nbgrader course directory, with a record of each student beside it."""

import contextlib
import hashlib
import json
import os
import re
import sqlite3
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from prfkit.cli.trust import checksum
from prfkit.coursework import normal_id
from prfkit.text import Phrase, _
from prfkit.text.writing import may_replace

from ..marking import revived
from ..publishing import output
from ..questions import Finding

FOLDER_FORMAT = 3
REPORTS = ("summary.html", "history.csv", "source", "feedback", "upload", "autograded", "handed_in")
OWN_NAMES = ("grades.csv", "gradebook.db", "nbgrader_config.py", "records/grades.csv", *REPORTS)


@dataclass
class Record:
    """All that is known about one student, except for the points, which the gradebook holds."""

    student_id: str
    name: str = ""
    status: str = "missing"  # or "graded", "unreadable", "failed"
    language: str = ""
    file_digest: str = ""
    source_digest: str = ""
    limits: list[int] = field(default_factory=list)  # seconds and MB, if a cell was stopped
    lacking: list[str] = field(default_factory=list)  # packages that it could not import
    flags: list[Phrase] = field(default_factory=list)
    notes: list[Phrase] = field(default_factory=list)  # on the notebook; the student sees them too
    file_notes: list[Phrase] = field(default_factory=list)
    findings: dict[str, list[Finding]] = field(default_factory=dict)
    personal_values: list[str] = field(default_factory=list)
    automatic: float | None = None  # as it went into the gradebook, to know an older copy of that

    # The file that was graded, and those that were not.
    path: str = ""
    modified: float = 0
    replaced: list[str] = field(default_factory=list)  # digests of files graded before it
    seen: list[str] = field(default_factory=list)  # digests of all the student's notebooks
    is_model_answer: bool = False  # it was written by --solved-for
    blank: str = ""  # the digest of a later one with no answers in it

    # What the instructor typed that the gradebook has no place for.
    total: float | None = None  # given where there was no notebook to mark
    total_for: str = ""  # the `standing` at that time
    answers: dict[str, str] = field(default_factory=dict)  # by the key of a `Dilemma`

    # The IDs in the notebook that are not the student's.
    other_ids: list[str] = field(default_factory=list)
    typed_id: str = ""
    accepted_ids: list[str] = field(default_factory=list)  # by --accept-id
    contested_id: str = ""  # one that a classmate has, or typed too

    account: str = ""  # in the system whose export was the roster
    downloaded_as: str = ""
    uploaded_as: str = ""  # the student's own name for that file
    latest_upload: int = 0  # Canvas numbers them
    is_late: bool | None = None

    cause: Phrase | None = None  # of the last time that the notebook was run
    edition: int = 0  # the first edition of grades.csv to show that run
    setback: Phrase | None = None  # why a later run gave no score

    @property
    def slug(self) -> str:
        return slug_of(self.student_id)

    @property
    def standing(self) -> str:
        return f"{self.status} {self.file_digest}"

    @property
    def data_id(self) -> str:
        """The ID whose data the answers are held to."""
        return self.typed_id if self.typed_id and not self.contested_id else self.student_id


def slug_of(student_id: str) -> str:
    """The student's name in the gradebook and in paths, safe on every system."""
    key = normal_id(student_id)
    safe = re.sub(r"[^\w.@-]", "_", key)[:40]
    is_reserved = re.fullmatch(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", safe)  # on Windows
    if safe == key and not is_reserved:
        return key
    return f"{safe.replace('.', '_')}-{hashlib.sha256(key.encode()).hexdigest()[:8]}"


class Folder:
    """Making one only reads. Write to it inside `with folder.locked()`."""

    def __init__(self, path: Path, assignment: str) -> None:
        self.path, self._assignment = path.resolve(), assignment
        self._stamp, self._listing = self.path / "prfkit.json", self.path / ".prfkit-grade"
        self.state = self._read_state()

    def _read_state(self) -> dict[str, Any]:
        if not self._stamp.exists():
            if taken := [name for name in OWN_NAMES if (self.path / name).exists()]:
                raise ValueError(
                    _(
                        "{path} already holds a {name} of its own. Choose a new --out.",
                        path=self.path,
                        name=taken[0],
                    )
                )
            return {"format": FOLDER_FORMAT, "assignment": self._assignment, "not_graded": {}}
        state = read_json(self._stamp, _("Restore it, or choose a new --out."))
        if state.get("format", 0) > FOLDER_FORMAT:
            raise ValueError(
                _("{path} was written by a newer prfkit. Update this one.", path=self.path)
            )
        if (other := state.get("assignment")) != self._assignment:
            raise ValueError(
                _(
                    "{path} holds {other}. Give each assignment its own --out.",
                    path=self.path,
                    other=other,
                )
            )
        return state

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        """SQLite's lock works on every system, and ends with its process however that ends."""
        (self.path / "records").mkdir(parents=True, exist_ok=True)
        with contextlib.closing(sqlite3.connect(self.path / "records/lock", timeout=0)) as lock:
            try:
                lock.execute("BEGIN IMMEDIATE")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
                raise ValueError(
                    _("Another run is grading into {path}. Wait for it to finish.", path=self.path)
                ) from None
            self.state = self._read_state()
            if not self._listing.exists():  # what is there is an earlier release's
                paths = (
                    x for top in REPORTS for x in [self.path / top, *(self.path / top).rglob("*")]
                )
                names = (x.relative_to(self.path).as_posix() for x in paths if x.is_file())
                output.write(self._listing, os.fsencode("\n".join(names)))
            self.remember()
            yield

    def require_ours(self, *paths: Path) -> None:
        output.require_ours(paths, self._listing)

    def write(self, path: Path, content: str | bytes) -> None:
        """A copy that someone has opened and saved is in the way only when there is a new one."""
        content = content.encode() if isinstance(content, str) else content
        if output.holds(path, content):
            return
        if may_replace(path, self._listing) or output.listed(self._listing).get(path) != checksum(
            content
        ):
            output.renew({path: content}, self._listing)

    def remember(self, **facts: Any) -> None:
        self.state |= facts
        write_json(self._stamp, self.state)

    def records(self) -> dict[str, Record]:
        fix = _("Delete it, and that student is graded again.")
        paths = sorted((self.path / "records").glob("*.json"))
        return {path.stem: Record(**read_json(path, fix)) for path in paths}

    def save(self, record: Record) -> None:
        write_json(self.path / "records" / f"{record.slug}.json", asdict(record))

    def forget(self, record: Record) -> None:
        (self.path / "records" / f"{record.slug}.json").unlink()
        self.feedback(record).unlink(missing_ok=True)

    def feedback(self, record: Record) -> Path:
        return self.path / "feedback" / f"{record.slug}.html"

    def copy_of(self, record: Record, digest: str = "") -> Path:
        """Where a file is kept as it was handed in: by default, the one that was graded."""
        return self.path / "handed_in" / record.slug / f"{(digest or record.file_digest)[:8]}.ipynb"

    def current(self, record: Record) -> Path:
        """The file that the marks are for, once more, under a name that says so."""
        return self.path / "handed_in" / record.slug / "current.ipynb"

    def notebook(self, *folders: str) -> Path:
        return self.path.joinpath(*folders, self._assignment, f"{self._assignment}.ipynb")

    @property
    def not_graded(self) -> list[dict[str, Any]]:
        """The files that were set aside, from every folder and zip that was ever graded here."""
        return [file for files in self.state["not_graded"].values() for file in files]

    def set_aside(self, submissions: Path, files: list[dict[str, Any]]) -> None:
        self.state["not_graded"][ascii(str(submissions.resolve()))[1:-1]] = files
        self.remember()


def write_json(path: Path, value: object) -> None:
    text = json.dumps(value, ensure_ascii=False, indent=1, default=dict) + "\n"
    output.write(path, text.encode(errors="backslashreplace"))  # a path may hold any bytes


def read_json(path: Path, fix: str) -> dict[str, Any]:
    try:
        return dict(json.loads(path.read_text(encoding="utf-8"), object_hook=revived))
    except (ValueError, TypeError):
        raise ValueError(_("{path} is damaged. {fix}", path=path, fix=fix)) from None
