"""Choose which of a student's files to grade, and say why each other file is set aside."""

import hashlib
from dataclasses import dataclass
from typing import Any

from prfkit.text import Phrase

from ..publishing.assignment import Assignment
from .files import File
from .notebooks import Unreadable, Work, read_work
from .owners import recency


@dataclass(frozen=True)
class Chosen:
    file: File
    work: Work
    digest: str


def choose(files: list[File], assignment: Assignment) -> tuple[Chosen | None, dict[File, Phrase]]:
    """The fullest notebook, then the newest: a blank copy may well be newer than the answers."""
    readable, reasons = [], {}
    for file in files:
        try:
            content = file.read()
            digest = hashlib.sha256(content).hexdigest()
            readable.append(Chosen(file, read_work(content, assignment), digest))
        except Unreadable as fault:
            reasons[file] = fault.reason
    chosen = max(readable, key=lambda each: (each.work.answered, recency(each.file)), default=None)
    for other in readable:
        if chosen and other is not chosen:
            reasons[other.file] = Phrase("{path} was graded instead.", path=chosen.file.path)
    return chosen, reasons


def why_stray(file: File, assignment: Assignment) -> Phrase:
    if file.points_outside:
        return Phrase("Its path points outside the zip.")
    chosen, _reasons = choose([file], assignment)
    if chosen and chosen.work.written_for:
        return Phrase("It matches no student. The ID in it is {id}.", id=chosen.work.written_for[0])
    return Phrase("It matches no student.")


def listing(file: File, student_id: str, reason: Phrase) -> dict[str, Any]:
    return {"path": file.path, "student_id": student_id, "reason": reason}
