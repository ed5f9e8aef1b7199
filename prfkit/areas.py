"""How much the area under a curve would vary from one sample to another.

Each example pulls the area up or down a little. The variance is the sum of the squared pulls.
"""

import math

import numpy as np

from .counts import Counts
from .intervals import wilson
from .labels import Array
from .scores import sorted_with_order

# A small sample often has no badly ranked example, and then shows too little variance. This is
# the share of one that is added. docs/intervals.md has the simulation that bears it out.
DOUBT = 0.1


def area_interval(
    curve: Counts[Array], area: str, value: float, level: float
) -> tuple[float, float]:
    """Wilson's interval for a proportion that would vary as much as this area does."""
    if math.isnan(value):
        return math.nan, math.nan
    rarer, trials = int(min(curve.tp[-1], curve.fp[-1])), 1.0
    if rarer > 1:  # one example has no variance to measure
        curve = _corners(curve)
        up, down = (roc_pulls if area == "roc_auc" else precision_pulls)(curve, value)
        variance = (_new(curve.tp) * up**2 + _new(curve.fp) * down**2).sum()
        trials = float((value * (1 - value) + DOUBT / rarer) / (variance + DOUBT / rarer**2))
    return wilson(value * trials, trials, level)


def roc_pulls(curve: Counts[Array], auc: float) -> tuple[Array, Array]:
    """The pull on ROC AUC of one positive in each row, and of one negative: DeLong's method."""
    positives, negatives = int(curve.tp[-1]), int(curve.fp[-1])
    wins = (curve.tn + _new(curve.fp) / 2) / negatives  # the share that a positive here outscores
    losses = (curve.tp - _new(curve.tp) / 2) / positives  # the share that outscores a negative here
    return (
        (wins - auc) / math.sqrt(positives * (positives - 1)),
        (losses - auc) / math.sqrt(negatives * (negatives - 1)),
    )


def precision_pulls(curve: Counts[Array], average: float) -> tuple[Array, Array]:
    """The same for average precision. An example also changes the precision of every later row."""
    precision, positives = curve.precision, curve.tp[-1]
    reach = _new(curve.tp) / (curve.tp + curve.fp)
    raised, lowered = ((reach * x)[::-1].cumsum()[::-1] for x in (1 - precision, precision))
    return (precision - average + raised) / positives, -lowered / positives


def half_wins(positives: Array, negatives: Array) -> tuple[Array, Array]:
    """For each example, twice the number of its pairs that the positive wins, plus the ties.

    >>> [side.tolist() for side in half_wins(np.array([3, 2]), np.array([2, 1, 5]))]
    [[4, 3], [3, 4, 0]]
    """
    # In sorted order a search replaces looking at every pair.
    (sought, places), (ordered, other_places) = map(sorted_with_order, (positives, negatives))
    ends = [np.searchsorted(ordered, sought, side) for side in ("left", "right")]
    stops = np.bincount(np.concatenate(ends), minlength=len(ordered) + 1)
    of_positives, of_negatives = np.empty(len(sought), np.int64), np.empty(len(ordered), np.int64)
    of_positives[places] = np.add(*ends, dtype=np.int64)
    of_negatives[other_places[::-1]] = stops[:0:-1].cumsum(dtype=np.int64)
    return of_positives, of_negatives


def _corners(curve: Counts[Array]) -> Counts[Array]:
    """The same curve in fewer rows: negatives with no positive between them all pull alike."""
    has_positive = _new(curve.tp) > 0
    rows = np.flatnonzero(has_positive | np.append(has_positive[1:], True))
    tp, fp = curve.tp[rows], curve.fp[rows]
    return Counts(tp=tp, fp=fp, fn=tp[-1] - tp, tn=fp[-1] - fp)


def _new(running_total: Array) -> Array:
    return np.ediff1d(running_total, to_begin=running_total[0])
