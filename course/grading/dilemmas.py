"""What only the instructor can settle, by typing a word into the column `decision`."""

import hashlib
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from prfkit.text import Phrase

from .folder import Folder

KEEP, REPLACE = "keep", "replace"
BLANK = "b"  # a notebook with no answers came after graded work
ARRIVED = "a"  # a file came after a total was given by hand
LACKING = "p"  # points were lost in a notebook that imports a package which is not here
ELSEWHERE = "g"  # Canvas or Moodle has another grade


class Dilemma(NamedTuple):
    key: str
    text: Phrase


def key_of(kind: str, *facts: object) -> str:
    """An answer is stored under the facts that it was given for, and so lapses when they change."""
    return kind + hashlib.sha256(" ".join(map(str, facts)).encode()).hexdigest()[:6]


def note_roster(folder: Folder, path: Path) -> None:
    """A grade is replaced for one export only. In the next, the same one may be a penalty."""
    if (saved := path.stat().st_mtime_ns) != folder.state.get("roster_saved"):
        for record in folder.records().values():
            answers = record.answers.items()
            kept = {key: x for key, x in answers if x != REPLACE or not key.startswith(ELSEWHERE)}
            if kept != record.answers:
                folder.save(replace(record, answers=kept))
        folder.remember(roster_saved=saved)
