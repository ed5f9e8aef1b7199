"""Choose which of a student's files to grade, and say why each other file is set aside."""

import hashlib
from dataclasses import dataclass

from prfkit.text import Phrase

from ...publishing.assignment import Assignment
from ..folder import Record
from .directory import HandIn
from .files import File
from .notebooks import Unreadable, Work, read_work

ZIP_SECONDS = 2  # a zip dates its files no more finely


@dataclass(frozen=True)
class Candidate:
    hand_in: HandIn
    content: bytes
    work: Work

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.content).hexdigest()

    @property
    def upload(self) -> int:
        return self.hand_in.label.upload if self.hand_in.label else 0


def candidates(
    hand_ins: list[HandIn], assignment: Assignment
) -> tuple[list[Candidate], dict[File, Phrase]]:
    """The notebooks of this assignment, and what is wrong with the other files."""
    readable, faults = [], {}
    for hand_in in hand_ins:
        try:
            content = hand_in.file.read()
            readable.append(Candidate(hand_in, content, read_work(content, assignment)))
        except Unreadable as fault:
            faults[hand_in.file] = fault.reason
    return readable, faults


def best(readable: list[Candidate]) -> Candidate | None:
    """The fullest notebook, then the newest: a blank copy may well be newer than the answers."""
    return max(readable, key=lambda each: (each.work.answered, each.hand_in.recency), default=None)


def is_outdated(candidate: Candidate, earlier: Record, is_alone: bool) -> bool:
    """Whether the work that was graded before is newer.

    Copying and downloading change a file's date, so one that is brought alone is not held to it.
    """
    if earlier.status != "graded" or candidate.digest == earlier.file_digest:
        return False
    if candidate.upload > earlier.latest_upload > 0:
        return False  # the student's latest word, even if it goes back to an earlier file
    if 0 < candidate.upload < earlier.latest_upload and not is_alone:
        return True
    if candidate.digest in earlier.replaced:
        return True
    is_older = 0 < candidate.hand_in.file.modified[0] < earlier.modified - ZIP_SECONDS
    return not is_alone and (is_older or candidate.digest in earlier.seen)


def typed_id(file: File, assignment: Assignment) -> str:
    readable, _faults = candidates([HandIn(file)], assignment)
    return readable[0].work.typed_id if readable else ""
