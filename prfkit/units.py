"""Examples that come in units, such as six photos of one part, are not separate evidence.

So luck is measured from one unit to the next: by leaving out each in turn, or for an area by adding
up the pulls within each.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .arithmetic import cross_table
from .calibration import Calibration
from .comparison import Difference, Ranking, apart, bell_curve, delta_method, gap_between
from .confusion import ConfusionMatrix
from .counts import AREAS, METRICS, SYMMETRIC, Counts, require_metric, share_cells, value_of
from .inputs import paired
from .intervals import DOUBT, as_varied, interval, widened
from .labels import Array, Label, Mask, distinct, positives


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
    [0.66, 0.89]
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

    def interval(
        self, metric: str, level: float = 0.95, *, beta: float | None = None, **_draws: int
    ) -> tuple[float, float]:
        """That of a smaller matrix, whose separate rows would vary as much as these units do."""
        totals = np.array([self.tn, self.fp, self.fn, self.tp])
        without_unit, without_row = (
            value_of(_counts((totals - left_out).T), metric, beta)
            for left_out in (self.tallies, np.diag(totals > 0))
        )
        units, rows = _behind(metric, _counts(self.tallies.T))
        between_units = widened(_jackknife(without_unit), units) + DOUBT / units**2
        between_rows = _jackknife(without_row, totals) + DOUBT / (units * rows)
        worth = min(1.0, between_rows / between_units)
        return interval(_counts(totals * worth), metric, level, beta, 2000, 0)


def tallied(units: Array, outcomes: Array, kinds: int) -> Array:
    """How often each unit has each outcome."""
    table = cross_table(units, outcomes, (int(units.max()) + 1, kinds))
    return np.asfortranarray(table[table.any(axis=1)], float)  # each outcome's column is read whole


def _counts(columns: Array) -> Counts[Any]:
    tn, fp, fn, tp = columns
    return Counts(tp=tp, fp=fp, fn=fn, tn=tn)


def effective_units(sizes: Array) -> float:
    """How many units of one size would be worth as much as these.

    >>> effective_units(np.array([6, 6, 6])), round(effective_units(np.array([100, 1, 1])), 2)
    (3.0, 1.04)
    """
    return float(sizes.sum() ** 2 / (sizes @ sizes)) if sizes.any() else 1.0


def _behind(metric: str, each: Counts[Array]) -> tuple[float, int]:
    """The units and the rows below a share's line. Other metrics rest on the rarer class."""
    sides = [share_cells(metric)[1]] if METRICS[metric].is_share else [["tp", "fn"], ["fp", "tn"]]
    sizes = (np.sum([getattr(each, cell) for cell in side], axis=0) for side in sides)
    return min((effective_units(x), max(1, int(x.sum()))) for x in sizes)


def _jackknife(values: Array, times: Array | None = None) -> float:
    """The variance, from the values with each left out in turn. It is 1 if any is undefined."""
    count = len(values) if times is None else times.sum()
    spread = np.average((values - np.average(values, weights=times)) ** 2, weights=times)
    return 1.0 if math.isnan(spread) else float((count - 1) * spread)


class UnitCurve(Ranking):
    """A model's scores, with the unit of each."""

    method = "units"

    def __init__(self, is_positive: Mask, scores: Array, units: Array) -> None:
        super().__init__(is_positive, scores)
        sizes = [np.bincount(units, side) for side in (is_positive, ~is_positive)]
        self.units, self.rarer = units, min(map(effective_units, sizes))
        self.unit_size = sizes[0].sum() / effective_units(sizes[0])
        # A large unit draws the area towards itself, and only this share of its pull shows.
        self.shown = 1 - np.maximum(*(x / (x.sum() + 1) for x in sizes))

    def pulls(self, area: str) -> Array:
        return np.asarray(np.bincount(self.units, super().pulls(area)) / self.shown)

    def interval(self, area: str, level: float) -> tuple[float, float]:
        if math.isnan(value := getattr(self.curve, area)):
            return math.nan, math.nan
        return as_varied(value, (self.pulls(area) ** 2).sum(), self.rarer, self.loss(area), level)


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
    """As `difference`, with the same unit left out of both models each time."""
    if metric in AREAS:
        first, second = (UnitCurve(is_positive, scores, units) for scores in (a, b))
        return delta_method(first, second, metric, level)
    tallies = tallied(units, 4 * is_positive + 2 * a + b, 8).T.reshape(2, 2, 2, -1)
    totals = tallies.sum(axis=3, keepdims=True)
    of_a, of_b = (float(value_of(counts, metric)[0]) for counts in apart(totals))
    count = min(_behind(metric, counts)[0] for counts in apart(tallies))
    variance = _jackknife(np.subtract(*(value_of(x, metric) for x in apart(totals - tallies))))
    verdict = bell_curve("units", of_a - of_b, variance, count, level)
    return gap_between(metric, of_a, of_b, verdict, level)
