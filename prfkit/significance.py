"""Ways to ask whether two models, tried on the same examples, differ by more than luck."""

import math
from typing import Any, NamedTuple

import numpy as np

from .areas import DOUBT, half_wins, precision_pulls
from .arithmetic import ratio
from .counts import Counts, value_of
from .curves import Sweep
from .intervals import z_of
from .labels import Array, Mask
from .scores import generator


class Verdict(NamedTuple):
    method: str
    low: float = math.nan
    high: float = math.nan
    p_value: float = math.nan


def mcnemar(only_a: int, only_b: int, trials: int, level: float) -> Verdict:
    """Only the examples on which the models differ count: is their split like a fair coin's?

    >>> round(mcnemar(10, 0, 1000, 0.95).p_value, 3)
    0.002
    """
    tosses, fewer = only_a + only_b, min(only_a, only_b)
    ways = math.lgamma(tosses + 1) - math.lgamma(fewer + 1) - math.lgamma(tosses - fewer + 1)
    exactly = math.exp(ways - tosses * math.log(2))  # the chance of `fewer` heads
    heads = np.arange(fewer, 0, -1, dtype=float)
    at_most = exactly * (1 + float(np.cumprod(heads / (tosses - heads + 1)).sum()))
    p_value = 1.0 if abs(only_a - only_b) <= 1 else min(1.0, 2 * at_most)
    # Bonett and Price's interval: give each model one more example that it alone gets right.
    a, b = (only_a + 1) / (trials + 2), (only_b + 1) / (trials + 2)
    reach = z_of(level) * math.sqrt((a + b - (a - b) ** 2) / (trials + 2))
    return Verdict("mcnemar", a - b - reach, a - b + reach, p_value)


def delong(is_positive: Mask, a: Array, b: Array, level: float) -> tuple[float, float, Verdict]:
    """Both ROC AUCs, and a test on how much their gap varies from one example to the next."""
    sides = is_positive, ~is_positive
    wins = [half_wins(*(scores.compress(side) for side in sides)) for scores in (a, b)]
    gaps = [first - second for first, second in zip(*wins, strict=True)]
    halves, rarer = 2 * math.prod(map(len, gaps)), min(map(len, gaps))
    auc_a, auc_b = (ratio(int(of_positives.sum()), halves) for of_positives, _ in wins)
    if not rarer:
        return auc_a, auc_b, Verdict("delong")
    variance = (
        sum(len(gap) * float(gap.var(ddof=1)) for gap in gaps) / halves**2 if rarer > 1 else 0
    )
    if not variance and (auc_a != auc_b or rarer == 1):
        variance = 1 / rarer  # none can be measured, so take the most that it can be
    return auc_a, auc_b, _bell_curve("delong", auc_a - auc_b, variance, rarer, level)


def bootstrap_counts(
    joint: Array, metric: str, beta: float | None, level: float, resamples: int, seed: int
) -> Verdict:
    """Redraw the examples, of which joint[truth, what a said, what b said] has the counts."""
    # Redrawing rows changes only these eight counts, so draw those directly. Half an example is
    # added to each way of disagreeing, so that a way that was never seen can still be drawn.
    shares = (joint + 0.5 * (1 - np.eye(2))).ravel()
    draws = generator(seed).multinomial(joint.sum(), shares / shares.sum(), resamples)
    redrawn = draws.T.reshape(2, 2, 2, resamples)
    a, b = (
        value_of(Counts[Array](tp=tp, fp=fp, fn=fn, tn=tn), metric, beta)
        for (tn, fp), (fn, tp) in (redrawn.sum(axis=2), redrawn.sum(axis=1))
    )
    return _percentiles(a - b, level)


def bootstrap_precisions(
    is_positive: Mask, a: Array, b: Array, level: float, resamples: int, seed: int
) -> tuple[float, float, Verdict]:
    """Both average precisions, and how their gap varies when the examples are redrawn."""
    ranks = [np.unique(scores, return_inverse=True)[1] for scores in (a, b)]
    rows = [rank.max() - rank for rank in ranks]  # each example's row in its curve
    curves = [Sweep(is_positive, -1 - row) for row in rows]
    first, second = (curve.average_precision for curve in curves)
    positives = int(curves[0].tp[-1])
    if not positives:
        return first, second, Verdict("bootstrap")
    # All that matters of an example is its class, and how many positives outscore it in a and in b.
    above_a, above_b = (np.append(0, x.tp)[row] for x, row in zip(curves, rows, strict=True))
    kinds, sizes = np.unique(
        (above_a * (positives + 1) + above_b) * 2 + is_positive, return_counts=True
    )
    if len(kinds) > 10_000:  # redrawing would be slow, and would only trace out this bell curve
        of_a, of_b = (_pulls(x, row, is_positive) for x, row in zip(curves, rows, strict=True))
        variance = float(((of_a - of_b) ** 2).sum())
        return first, second, _bell_curve("normal", first - second, variance, positives, level)
    is_found, places = kinds % 2, np.divmod(kinds // 2, positives + 1)
    random, gaps = generator(seed), []
    for done in range(0, resamples, 100):  # a hundred samples at a time, to keep memory small
        drawn = random.multinomial(len(a), sizes / len(a), min(100, resamples - done))
        of_a, of_b = (_average_precisions(place, drawn * is_found, drawn) for place in places)
        gaps.append(of_a - of_b)
    verdict, gap = _percentiles(np.concatenate(gaps), level), first - second
    doubt = z_of(level) * math.sqrt(DOUBT) / positives  # no draw has a mistake that was never seen
    below, above = (math.hypot(end - gap, doubt) for end in (verdict.low, verdict.high))
    return first, second, verdict._replace(low=gap - below, high=gap + above)


def _pulls(curve: Sweep, rows: Array, is_positive: Mask) -> Array:
    up, down = precision_pulls(curve, curve.average_precision)
    return np.where(is_positive, up[rows], down[rows])


def _average_precisions(places: Array, found: Array, flagged: Array) -> Any:
    """One for each sample. The kinds of example that share a place are flagged together."""
    order = np.argsort(places)
    starts = np.unique(places[order], return_index=True)[1]
    found, flagged = (np.add.reduceat(x[:, order], starts, axis=1) for x in (found, flagged))
    precisions = found.cumsum(axis=1) / np.maximum(flagged.cumsum(axis=1), 1)
    return ratio((found * precisions).sum(axis=1), found.sum(axis=1))


def _percentiles(gaps: Array, level: float) -> Verdict:
    """The middle of the redrawn gaps, and how often they fall on the rarer side of 0."""
    gaps = gaps[~np.isnan(gaps)].round(14)
    low, high = np.quantile(gaps, [(1 - level) / 2, (1 + level) / 2]).tolist()
    rarer_side = int(min(np.count_nonzero(gaps <= 0), np.count_nonzero(gaps >= 0)))
    return Verdict("bootstrap", low, high, min(1.0, 2 * (rarer_side + 1) / (len(gaps) + 1)))


def _bell_curve(method: str, gap: float, variance: float, rarer: int, level: float) -> Verdict:
    reach = z_of(level) * math.sqrt(variance + DOUBT / rarer**2)
    p_value = math.erfc(abs(gap) / math.sqrt(2 * variance)) if variance else 1.0
    return Verdict(method, gap - reach, gap + reach, p_value)
