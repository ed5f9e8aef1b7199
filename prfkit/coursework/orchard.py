"""The simulated data of hw4. A draw must never change: see `dice`."""

from dataclasses import dataclass

import numpy as np

from ..inputs import Array
from .dice import Dice


@dataclass(frozen=True, kw_only=True, eq=False)
class Apples:
    y_true: Array  # 1 for an apple that is bad inside
    old_pred: Array
    new_pred: Array
    new_prob: Array  # the new sorter rejects an apple at 0.5 or more
    colour: Array


def apples(student_id: object) -> Apples:
    """A trial of two sorting machines, on as many bad apples as good ones."""
    dice = Dice(student_id, "apples")
    rows = [(1, 1, "red")] * dice.between(190, 215) + [(1, 0, "red")] * dice.between(7, 14)
    rows += [(1, 1, "green")] * dice.between(36, 50) + [(1, 0, "green")] * dice.between(26, 36)
    good, false_alarms = len(rows), dice.between(52, 70)
    rows += [(0, int(n < false_alarms), "red" if n % 4 else "green") for n in range(good)]
    y_true, new_pred, colour = map(np.array, zip(*dice.shuffled(rows), strict=True))
    # Odd thousandths lie on no bin's edge. The sorter is as sure when it is wrong as when right.
    doubt = 2 * np.minimum(dice._many(2 * good, 0, 99), dice._many(2 * good, 0, 249)) + 1
    doubt = np.where(dice._many(2 * good, 1, 4) == 1, 2 * dice._many(2 * good, 0, 249) + 1, doubt)
    only_old = dice.between(10, 22)  # the new one leads, by less than chance can explain
    only_new = only_old + dice.between(5, 10)
    old_pred, is_right = new_pred.copy(), new_pred == y_true
    for among, count in (~is_right, only_old), (is_right, only_new):
        old_pred[np.flatnonzero(among)[:count]] ^= 1
    order = dice.shuffled(range(2 * good))
    return Apples(
        y_true=y_true[order],
        old_pred=old_pred[order],
        new_pred=new_pred[order],
        new_prob=np.where(new_pred, 1000 - doubt, doubt)[order] / 1000,
        colour=colour[order],
    )


def apple_faults(student_id: object) -> Array:
    """Counts of bruise, scab and rot. Rows are the truth, and columns what a sorter said."""
    dice = Dice(student_id, "apple_faults")
    sizes = [(150, 190), (20, 28), (0, 1), (2, 6), (40, 55), (0, 1), (20, 27), (13, 18), (4, 7)]
    return np.array([dice.between(*size) for size in sizes]).reshape(3, 3)
