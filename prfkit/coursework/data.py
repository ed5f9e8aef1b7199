"""Each student's simulated data.

Students keep these notebooks and instructors regrade them, so a draw must never change.
For other data, add a function with a label of its own.
"""

import hashlib
import itertools
from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from ..datasets import Predictions
from ..labels import plain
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

    def _around(self, middle: int, reach: int) -> int:
        """A score in hundredths, on a rough bell curve."""
        return min(99, max(1, middle + sum(self.between(-reach, reach) for _throw in range(3))))


def camera_photos(student_id: object) -> Predictions:
    """A trail camera's photos: whether each shows a bear (1), and whether the alarm rang (1)."""
    dice = Dice(student_id, "camera_photos")
    rows = [(1, 1)] * dice.between(21, 38) + [(0, 1)] * dice.between(43, 79)
    rows += [(1, 0)] * dice.between(5, 14) + [(0, 0)] * dice.between(330, 470)
    y_true, y_pred = np.array(dice.shuffled(rows)).T
    return Predictions(y_true=y_true, y_pred=y_pred)


def emails(student_id: object) -> Predictions:
    """One day's emails: whether each is phishing (1), and a filter's score for it."""
    dice = Dice(student_id, "emails")
    phishing = [dice._around(64, 20) for _email in range(dice.between(35, 55))]
    genuine = [dice._around(29, 19) for _email in range(dice.between(140, 180))]
    on_the_line = [30, 30, 50, 70, 70]  # so that > and >= give different answers
    rows = [(1, score) for score in [*phishing, *on_the_line, 22]]
    rows += [(0, score) for score in [*genuine, *on_the_line[:4], 81]]
    y_true, hundredths = np.array(dice.shuffled(rows)).T
    return Predictions(y_true=y_true, y_score=hundredths / 100)


def ten_pipes(student_id: object) -> Predictions:
    """Ten water pipes, highest score first: whether each leaks (1), and a model's score."""
    dice = Dice(student_id, "ten_pipes")
    y_true = [*dice.shuffled([1, 1, 0, 0]), *dice.shuffled([1, 1, 0, 0, 0]), 0]
    hundredths = sorted(dice.shuffled(range(5, 96))[:10], reverse=True)
    return Predictions(y_true=np.array(y_true), y_score=np.array(hundredths) / 100)


def district_counts(student_id: object) -> dict[str, dict[str, int]]:
    """The leaks found ("tp") and missed ("fn") in three districts of very different sizes."""
    dice = Dice(student_id, "district_counts")
    return {
        "A": {"tp": dice.between(41, 75), "fn": dice.between(25, 44)},
        "B": {"tp": dice.between(9, 16), "fn": dice.between(1, 3)},
        "C": {"tp": dice.between(2, 5), "fn": 0},
    }


def pipes(student_id: object, part: str) -> dict[str, Predictions]:
    """Models "A" and "B" on the same 800 pipes, each "leak" or "sound".

    `part` is "validation" or "test".
    """
    if part not in ("validation", "test"):
        raise ValueError(_("part is {part!r}. Pass 'validation' or 'test'.", part=part))
    dice = Dice(student_id, f"pipes/{part}")
    leaks = dice.between(66, 94)
    is_leak = dice.shuffled([True] * leaks + [False] * (800 - leaks))
    steady = [dice._around(60 if leak else 32, 15) for leak in is_leak]
    # This model is sure of some leaks and blind to the others.
    sharp = [
        dice._around(84, 9) if leak and dice.between(1, 100) <= 58 else dice._around(30, 14)
        for leak in is_leak
    ]
    y_true = np.where(is_leak, "leak", "sound")
    models = Dice(student_id, "pipes/names").shuffled([steady, sharp])
    return {
        name: Predictions(y_true=y_true, y_score=np.array(hundredths) / 100)
        for name, hundredths in zip("AB", models, strict=True)
    }
