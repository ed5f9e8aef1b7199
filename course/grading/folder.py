"""The output folder: an nbgrader course directory, with a record of each student beside it."""

import hashlib
import json
import re
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from prfkit.coursework import normal_id
from prfkit.text import Phrase

from ..marking import revived
from ..questions import Finding

FOLDER_FORMAT = 1
OWN_NAMES = ("grades.csv", "gradebook.db", "nbgrader_config.py", "summary.html", "autograded")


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
    flags: list[Phrase] = field(default_factory=list)
    notes: list[Phrase] = field(default_factory=list)  # on the notebook; the student sees them too
    file_notes: list[Phrase] = field(default_factory=list)
    findings: dict[str, list[Finding]] = field(default_factory=dict)
    personal_values: list[str] = field(default_factory=list)

    @property
    def slug(self) -> str:
        return slug_of(self.student_id)


def slug_of(student_id: str) -> str:
    """The student's name in the gradebook and in paths, safe on every system."""
    key = normal_id(student_id)
    safe = re.sub(r"[^\w.@-]", "_", key)[:40]
    is_reserved = re.fullmatch(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", safe)  # on Windows
    if safe == key and not is_reserved:
        return key
    return f"{safe.replace('.', '_')}-{hashlib.sha256(key.encode()).hexdigest()[:8]}"


def write_whole(path: Path, text: str) -> None:
    """An interruption leaves the old file or the new one, never half of one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.part")
    draft.write_text(text, encoding="utf-8", newline="")
    draft.replace(path)


class Folder:
    def __init__(self, path: Path, assignment: str) -> None:
        self.path, self._assignment = path.resolve(), assignment
        self._stamp = self.path / "prfkit.json"
        if self._stamp.exists():
            self._state = _read(self._stamp, "Restore it, or choose a new --out.")
            if self._state.get("format", 0) > FOLDER_FORMAT:
                raise ValueError(f"{path} was written by a newer prfkit. Update this one.")
            if (other := self._state.get("assignment")) != assignment:
                raise ValueError(f"{path} holds {other}. Give each assignment its own --out.")
        elif taken := [name for name in OWN_NAMES if (self.path / name).exists()]:
            raise ValueError(f"{path} already holds a {taken[0]} of its own. Choose a new --out.")
        else:
            self._state = {"format": FOLDER_FORMAT, "assignment": assignment, "not_graded": {}}
            self._save_state()

    def records(self) -> dict[str, Record]:
        fix = "Delete it, and that student is graded again."
        paths = sorted((self.path / "records").glob("*.json"))
        return {path.stem: Record(**_read(path, fix)) for path in paths}

    def save(self, record: Record) -> None:
        write_whole(self.path / "records" / f"{record.slug}.json", _as_json(asdict(record)))

    def forget(self, record: Record) -> None:
        (self.path / "records" / f"{record.slug}.json").unlink()
        self.feedback(record).unlink(missing_ok=True)

    def feedback(self, record: Record) -> Path:
        return self.path / "feedback" / f"{record.slug}.html"

    def notebook(self, *folders: str) -> Path:
        return self.path.joinpath(*folders, self._assignment, f"{self._assignment}.ipynb")

    @property
    def not_graded(self) -> list[dict[str, Any]]:
        """The files that were set aside, from every folder and zip that was ever graded here."""
        return [file for files in self._state["not_graded"].values() for file in files]

    def set_aside(self, submissions: Path, files: list[dict[str, Any]]) -> None:
        self._state["not_graded"][ascii(str(submissions.resolve()))[1:-1]] = files
        self._save_state()

    def _save_state(self) -> None:
        write_whole(self._stamp, _as_json(self._state))


def _as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, indent=1, default=dict) + "\n"


def _read(path: Path, fix: str) -> dict[str, Any]:
    try:
        return dict(json.loads(path.read_text(encoding="utf-8"), object_hook=revived))
    except (ValueError, TypeError):
        raise ValueError(f"{path} is damaged. {fix}") from None
