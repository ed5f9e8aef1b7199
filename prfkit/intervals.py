"""How far a metric measured on a sample may be from its true value."""

import math
from typing import NoReturn

import numpy as np

from .counts import CELLS, METRICS, Counts, share_cells, value_of
from .inputs import generator, require_level, require_number
from .labels import Array
from .text import _

# A small sample often lacks some kind of mistake, and then shows too little variance. So a share of
# an example is added. Both were chosen by the simulation that docs/intervals.md describes.
UNSEEN = 0.75  # to a cell of a matrix
DOUBT = 0.3  # to a variance


def interval(
    cm: Counts[float], metric: str, level: float, beta: float | None, resamples: int, seed: int
) -> tuple[float, float]:
    level = require_level(level)
    if math.isnan(value := value_of(cm, metric, beta)):
        return math.nan, math.nan
    if METRICS[metric].is_share:
        hits, trials = (sum(getattr(cm, cell) for cell in side) for side in share_cells(metric))
        return wilson(hits, trials, level)
    # Bayes' bootstrap gives each example a random weight. A cell's sum of them is a gamma.
    random, resamples = generator(seed), int(require_number(resamples, "resamples", 100, 10**7))

    def end(unseen: list[str], tail: float) -> float:
        sizes = {cell: getattr(cm, cell) + UNSEEN * (cell in unseen) for cell in CELLS}
        drawn = {cell: random.standard_gamma(size, resamples) for cell, size in sizes.items()}
        return float(np.quantile(value_of(Counts[Array](**drawn), metric, beta), tail))

    # The low end allows for mistakes that were never seen, and the high end for successes.
    low, high = end(["fp", "fn"], (1 - level) / 2), end(["tp", "tn"], (1 + level) / 2)
    return min(low, value), max(high, value)


def examples_needed(rate: float, margin: float = 0.05, level: float = 0.95) -> int:
    """The fewest examples that measure a rate near this one to within ± margin.

    They are the examples below the metric's line: for recall, the positives.

    >>> examples_needed(0.9, margin=0.05)
    141
    """
    rate = require_number(rate, "rate", 0, 1)
    margin = require_number(margin, "margin", 1e-9, 1)
    z, spread = z_of(require_level(level)), rate * (1 - rate)
    # Wilson's reach, set equal to the margin, is a quadratic equation in trials + z².
    root = math.sqrt(spread**2 + margin**2 * (1 - 4 * spread))
    return max(1, math.ceil(z**2 * (spread + root) / (2 * margin**2) - z**2))


def z_of(level: float) -> float:
    """How many standard deviations each way hold this share of a bell curve."""
    from statistics import NormalDist  # slow to import, and needed only here

    return -NormalDist().inv_cdf((1 - level) / 2)


def wilson(hits: float, trials: float, level: float) -> tuple[float, float]:
    """The true proportions under which `hits` of `trials` would be no surprise."""
    z = z_of(level)
    centre = (hits + z**2 / 2) / (trials + z**2)
    reach = z * math.sqrt(hits * (trials - hits) / trials + z**2 / 4) / (trials + z**2)
    low = 0.0 if hits == 0 else max(0.0, centre - reach)
    high = 1.0 if hits == trials else min(1.0, centre + reach)
    return low, high


def area_interval(
    curve: Counts[Array], area: str, value: float, level: float
) -> tuple[float, float]:
    """An area's interval, from how far each example moves it."""
    if math.isnan(value):
        return math.nan, math.nan
    curve, rarer = corners(curve), max(1, int(min(curve.tp[-1], curve.fp[-1])))
    up, down = PULLS[area](curve, value)
    variance = (_new(curve.tp) * up**2 + _new(curve.fp) * down**2).sum()
    return as_varied(value, variance, rarer, unseen_loss(curve, area), level)


def as_varied(
    value: float, variance: float, rarer: float, loss: float, level: float
) -> tuple[float, float]:
    """Wilson's interval for a proportion that varies as much. Its low end allows for the loss."""

    def ends(value: float, variance: float) -> tuple[float, float]:
        trials = float((value * (1 - value) + DOUBT / rarer) / (variance + DOUBT / rarer**2))
        return wilson(value * trials, trials, level)

    variance = widened(variance, rarer)
    return ends(value - loss, variance + loss**2)[0], ends(value, variance)[1]


def widened(variance: float, count: float) -> float:
    """A variance that rests on few examples is itself in doubt. Student's t does much the same."""
    return variance * (1 + 3 / count)


def unseen_loss(curve: Counts[Array], area: str, rows: float = 1) -> float:
    """Half of what a negative of so many rows would cost average precision, by outscoring all."""
    if area == "roc_auc":
        return 0.0  # to ROC AUC, that is a mistake like any other
    lost = curve.precision * rows / (curve.tp + curve.fp + rows)
    return float(_new(curve.tp) @ lost / curve.tp[-1]) / 2


def roc_pulls(curve: Counts[Array], auc: float) -> tuple[Array, Array]:
    """The pull on ROC AUC of one positive in each row, and of one negative: DeLong's method."""
    positives, negatives = int(curve.tp[-1]), int(curve.fp[-1])
    wins = (curve.tn + _new(curve.fp) / 2) / negatives  # the share that a positive here outscores
    losses = (curve.tp - _new(curve.tp) / 2) / positives  # the share that outscores a negative here
    return (wins - auc) / positives, (losses - auc) / negatives


def precision_pulls(curve: Counts[Array], average: float) -> tuple[Array, Array]:
    """The same for average precision. An example also changes the precision of every later row."""
    precision, positives = curve.precision, curve.tp[-1]
    reach = _new(curve.tp) / (curve.tp + curve.fp)
    raised, lowered = ((reach * x)[::-1].cumsum()[::-1] for x in (1 - precision, precision))
    return (precision - average + raised) / positives, -lowered / positives


PULLS = {"roc_auc": roc_pulls, "average_precision": precision_pulls}


def corners(curve: Counts[Array]) -> Counts[Array]:
    """The same curve in fewer rows: negatives with no positive between them all pull alike."""
    has_positive = _new(curve.tp) > 0
    rows = np.flatnonzero(has_positive | np.append(has_positive[1:], True))
    tp, fp = curve.tp[rows], curve.fp[rows]
    return Counts(tp=tp, fp=fp, fn=tp[-1] - tp, tn=fp[-1] - fp)


def _new(running_total: Array) -> Array:
    return np.ediff1d(running_total, to_begin=running_total[0])


def refuse_interval() -> NoReturn:
    raise ValueError(
        _(
            "Weighted or expected counts give no interval: its width depends on how many examples "
            "were really seen, and these counts do not say. Ask the unweighted counts for one."
        )
    )
