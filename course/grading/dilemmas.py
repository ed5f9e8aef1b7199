"""What only the instructor can settle, by typing a word into the column `decision`."""

import hashlib
from typing import NamedTuple

from prfkit.text import Phrase

KEEP, REPLACE = "keep", "replace"
BLANK = "b"  # a notebook with no answers came after graded work
ARRIVED = "a"  # a file came after a total was given by hand
ELSEWHERE = "g"  # Canvas or Moodle has another grade


class Dilemma(NamedTuple):
    key: str
    text: Phrase


def key_of(kind: str, *facts: object) -> str:
    """An answer is stored under the facts that it was given for, and so lapses when they change."""
    return kind + hashlib.sha256(" ".join(map(str, facts)).encode()).hexdigest()[:6]
