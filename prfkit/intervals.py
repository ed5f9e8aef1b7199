"""How far a metric measured on a sample may be from its true value."""

import math
from typing import NoReturn

import numpy as np

from .counts import CELLS, METRICS, Counts, share_cells, value_of
from .inputs import generator, require_level, require_number, warn
from .labels import Array
from .text import _

# A small sample often has no badly ranked example, and then shows too little variance. This is
# the share of one that is added. docs/intervals.md has the simulation that bears it out.
DOUBT = 0.1


def interval(
    cm: Counts[float], metric: str, level: float, beta: float | None, resamples: int, seed: int
) -> tuple[float, float]:
    level = require_level(level)
    if math.isnan(value_of(cm, metric, beta)):
        return math.nan, math.nan
    if METRICS[metric].is_share:
        hits, trials = (sum(getattr(cm, cell) for cell in side) for side in share_cells(metric))
        return wilson(hits, trials, level)
    return bootstrap(
        cm, metric, level, beta, int(require_number(resamples, "resamples", 100, 10**7)), seed
    )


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


def bootstrap(
    cm: Counts[float], metric: str, level: float, beta: float | None, resamples: int, seed: int
) -> tuple[float, float]:
    """The middle of the metric's values over samples redrawn from this one."""
    # Redrawing rows changes only the four counts, so draw those directly.
    shares = [getattr(cm, cell) / cm.total for cell in CELLS]
    draws = generator(seed).multinomial(cm.total, shares, size=resamples)
    redrawn = Counts[Array](**dict(zip(CELLS, draws.T.astype(float), strict=True)))
    values = value_of(redrawn, metric, beta)
    low, high = np.nanquantile(values, [(1 - level) / 2, (1 + level) / 2])
    worst = float(METRICS[metric].worst)
    if math.isclose(low, high, rel_tol=1e-14):
        warn(
            _(
                "The bootstrap for {metric} collapsed to one value, because this sample lacks "
                "some kinds of outcome. That is not certainty, so the whole range is returned. "
                "Use the intervals of precision and recall instead.",
                metric=METRICS[metric].title,
            )
        )
        return worst, 1.0
    return max(worst, float(low)), min(1.0, float(high))


def area_interval(
    curve: Counts[Array], area: str, value: float, level: float
) -> tuple[float, float]:
    """Wilson's interval for a proportion that would vary as much as this area does."""
    if math.isnan(value):
        return math.nan, math.nan
    rarer = int(min(curve.tp[-1], curve.fp[-1]))
    if rarer <= 1:  # one example has no variance to measure
        return wilson(value, 1, level)
    curve = _corners(curve)
    up, down = (roc_pulls if area == "roc_auc" else precision_pulls)(curve, value)
    variance = (_new(curve.tp) * up**2 + _new(curve.fp) * down**2).sum()
    return as_varied(value, variance, rarer, level)


def as_varied(value: float, variance: float, size: int, level: float) -> tuple[float, float]:
    """Wilson's interval, for as many trials as would give a proportion this variance."""
    trials = float((value * (1 - value) + DOUBT / size) / (variance + DOUBT / size**2))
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


def _corners(curve: Counts[Array]) -> Counts[Array]:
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
