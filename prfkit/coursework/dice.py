"""Throws that depend on a student's ID alone.

Students keep their notebooks and instructors regrade them, so a draw must never change.
For other data, add a version or a function, with a label of its own.
"""

import hashlib
import itertools
from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from ..inputs import Array, plain
from ..text import _

Item = TypeVar("Item")
_DASHES = str.maketrans("‐−–—ー", "-----")  # what a Japanese keyboard gives for a hyphen


def normal_id(student_id: object) -> str:
    """The ID without its case, spaces and character width. Empty if none has been entered.

    >>> normal_id(" Ｓ００ 1"), normal_id(...)
    ('s001', '')
    """
    if student_id is ... or student_id is None:
        return ""
    return "".join(plain(student_id).split()).translate(_DASHES).strip(".")


class Dice:
    """Whole numbers that depend on a student's ID and a label alone, not on NumPy or Python."""

    def __init__(self, student_id: object, label: str) -> None:
        self._seed = f"prfkit-data-1/{label}/{normal_id(student_id)}"
        self._throws = itertools.count()

    def between(self, low: int, high: int) -> int:
        """A number from `low` to `high`, both included."""
        digest = hashlib.sha256(f"{self._seed}/{next(self._throws)}".encode()).digest()
        return low + int.from_bytes(digest[:8], "big") % (high - low + 1)

    def shuffled(self, items: Sequence[Item]) -> list[Item]:
        return sorted(items, key=lambda _item: self.between(0, 2**62))

    def _many(self, count: int, low: int, high: int) -> Array:
        """Many numbers from one throw, for data that may be drawn several times over."""
        stream = hashlib.shake_128(f"{self._seed}/{next(self._throws)}".encode()).digest(4 * count)
        return low + np.frombuffer(stream, ">u4").astype(np.int64) % (high - low + 1)

    def _around(self, middle: int, reach: int) -> int:
        """A score in hundredths, on a rough bell curve."""
        return min(99, max(1, middle + sum(self.between(-reach, reach) for _throw in range(3))))


def is_first(version: int) -> bool:
    """Version 2 of each data set is drawn so that a wrong method gives a wrong value."""
    if version not in (1, 2):
        raise ValueError(
            _("This prfkit has no version {version!r} of the data. Update it.", version=version)
        )
    return version == 1
