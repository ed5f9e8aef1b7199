"""Examples that come in units, such as six photos of one part, are not separate evidence.

So luck is measured from one unit to the next: by redrawing whole units, or for an area by adding
up the pulls within each. The interval is that of a proportion which varies as much.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from .arithmetic import cross_table
from .calibration import Calibration
from .comparison import Difference, Ranking, apart, bell_curve, gap_between
from .confusion import ConfusionMatrix
from .counts import AREAS, METRICS, SYMMETRIC, Counts, require_metric, share_cells, value_of
from .inputs import generator, paired, require_level
from .intervals import as_varied
from .labels import Array, Label, Mask, distinct, positives

RESAMPLES = 2000
MOST_KINDS = 500  # of unit. With more, redrawing is slow and only traces out a bell curve


def interval_by_unit(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    units: ArrayLike,
    metric: str = "recall",
    level: float = 0.95,
    *,
    pos_label: Label = None,
    beta: float | None = None,
) -> tuple[float, float]:
    """A metric's interval, where the rows of one unit share their luck.

    >>> found = np.repeat([1] * 40 + [0] * 10, 6)  # six photos of each of 50 cracked parts
    >>> np.round(interval_by_unit(np.ones(300), found, np.repeat(range(50), 6)), 2).tolist()
    [0.67, 0.89]
    """
    require_metric(metric, beta)
    truth, said, names = paired(y_true=y_true, y_pred=y_pred, units=units)
    either = metric in SYMMETRIC
    truth, said = positives({"y_true": truth, "y_pred": said}, pos_label, either=either)
    return UnitMatrix.of(truth, said, unit_codes(names)).interval(metric, level, beta=beta)


def unit_codes(column: Array) -> Array:
    """A number for each row, the same within a unit. Unlike groups, there may be very many."""
    place = {name: index for index, name in enumerate(distinct(column, "units"))}
    return np.fromiter(map(place.__getitem__, column.tolist()), np.intp, len(column))


class UnitMatrix(ConfusionMatrix):
    """A matrix that remembers each unit's own four counts."""

    tallies: Array  # a row for each unit: TN, FP, FN, TP

    @classmethod
    def of(cls, is_positive: Mask, is_flagged: Mask, units: Array) -> UnitMatrix:
        tallies = tallied(units, 2 * is_positive + is_flagged, 4)
        tn, fp, fn, tp = tallies.sum(axis=0).tolist()
        matrix = cls(tp=tp, fp=fp, fn=fn, tn=tn)
        object.__setattr__(matrix, "tallies", tallies)
        return matrix

    @cached_property
    def _redrawn(self) -> Counts[Array]:
        return _counts(redrawn(self.tallies))

    def interval(
        self, metric: str, level: float = 0.95, *, beta: float | None = None, **_draws: int
    ) -> tuple[float, float]:
        value, level = value_of(self, metric, beta), require_level(level)
        if math.isnan(value):
            return math.nan, math.nan
        units, worst = _units_behind(metric, _counts(self.tallies.T)), METRICS[metric].worst
        variance = _variance(value_of(self._redrawn, metric, beta), units)
        span = 1 - worst  # MCC and kappa run from -1
        low, high = as_varied((value - worst) / span, variance / span**2, units, level)
        return worst + span * low, worst + span * high


def tallied(units: Array, outcomes: Array, kinds: int) -> Array:
    """How often each unit has each outcome."""
    table = cross_table(units, outcomes, (int(units.max()) + 1, kinds))
    return table[table.any(axis=1)]


def redrawn(tallies: Array) -> Array:
    """The totals of each outcome, in samples of as many whole units drawn with replacement."""
    # Units with the same tallies are alike, so draw only how many there are of each kind.
    kinds, sizes = _kinds(tallies)
    if len(kinds) <= MOST_KINDS:
        drawn = generator(0).multinomial(len(tallies), sizes / len(tallies), RESAMPLES)
        return np.asarray(drawn.astype(float) @ kinds).T
    spread = np.cov(tallies.T) * len(tallies)
    return generator(0).multivariate_normal(tallies.sum(axis=0), spread, RESAMPLES).T


def _kinds(tallies: Array) -> tuple[Array, Array]:
    ordered = tallies[np.lexsort(tallies.T)]  # np.unique(axis=0) takes ten times as long
    starts = np.flatnonzero(np.append(True, np.diff(ordered, axis=0).any(axis=1)))
    return ordered[starts], np.diff(starts, append=len(ordered))


def _counts(columns: Array) -> Counts[Array]:
    tn, fp, fn, tp = columns
    return Counts(tp=tp, fp=fp, fn=fn, tn=tn)


def _units_behind(metric: str, each: Counts[Array]) -> int:
    """Those below a share's line. Other metrics rest on the units of the rarer class."""
    sides = [share_cells(metric)[1]] if METRICS[metric].is_share else [["tp", "fn"], ["fp", "tn"]]
    found = (np.count_nonzero(sum(getattr(each, cell) for cell in side)) for side in sides)
    return max(1, int(min(found)))


def _variance(values: Array, units: int) -> float:
    """One unit has none to measure, so it gets the most that a proportion can have."""
    return float(np.nanvar(values)) * units / (units - 1) if units > 1 else 1.0


class UnitCurve(Ranking):
    """A model's scores, with the unit of each."""

    def __init__(self, is_positive: Mask, scores: Array, units: Array) -> None:
        super().__init__(is_positive, scores)
        sizes = (np.count_nonzero(np.bincount(units[side])) for side in (is_positive, ~is_positive))
        self.units, self.rarer = units, max(1, int(min(sizes)))

    def variance(self, area: str, minus: Ranking | None = None) -> float:
        """That of the area or of its gap to another, from how far each unit moves it."""
        if self.rarer == 1:
            return 1.0
        pulls = np.bincount(self.units, self.pulls(area) - (minus.pulls(area) if minus else 0))
        return float((pulls**2).sum()) * self.rarer / (self.rarer - 1)

    def interval(self, area: str, level: float) -> tuple[float, float]:
        if math.isnan(value := getattr(self.curve, area)):
            return math.nan, math.nan
        return as_varied(value, self.variance(area), self.rarer, level)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class UnitCalibration(Calibration):
    examples: tuple[Mask, Array, Array]  # the truth, the probability and the unit of each

    def intervals(self, level: float = 0.95) -> Array:
        """A bin's share of positives is the precision of flagging just that bin."""
        truth, chances, units = self.examples
        bins = np.searchsorted(self.edges[:-1, 1], chances)
        inside = (np.flatnonzero(bins == place) for place in range(len(self.counts)))
        matrices = (UnitMatrix.of(truth[x], np.ones(len(x), bool), units[x]) for x in inside)
        return np.array([cm.interval("precision", level) for cm in matrices])


def difference_by_unit(
    is_positive: Mask, a: Array, b: Array, units: Array, metric: str, level: float
) -> Difference:
    """As `difference`, with both models given the same units in every redrawn sample."""
    if metric in AREAS:
        first, second = UnitCurve(is_positive, a, units), Ranking(is_positive, b)
        of_a, of_b = (getattr(x.curve, metric) for x in (first, second))
        count, variance = first.rarer, first.variance(metric, minus=second)
    else:
        tallies = tallied(units, 4 * is_positive + 2 * a + b, 8)
        whole, each, samples = (
            apart(joint.reshape(2, 2, 2, -1).astype(float))
            for joint in (tallies.sum(axis=0), tallies.T, redrawn(tallies))
        )
        of_a, of_b = (float(value_of(counts, metric)[0]) for counts in whole)
        count = min(_units_behind(metric, counts) for counts in each)
        gaps = np.subtract(*(value_of(counts, metric) for counts in samples))
        variance = 1.0 if np.isnan(gaps).all() else _variance(gaps, count)
    if not variance and of_a != of_b:
        variance = 1 / count  # none can be measured, so take the most that it can be
    verdict = bell_curve("units", of_a - of_b, variance, count, level)
    return gap_between(metric, of_a, of_b, verdict, level)
