"""The counts at every threshold, the areas under the curves, and the choice of a threshold."""

from __future__ import annotations

import math
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .arithmetic import ratio
from .confusion import ConfusionMatrix, WeightedMatrix, metrics_table
from .counts import AREAS, CELLS, Counts
from .inputs import cutoff, require_choice, require_level, require_number, scored, weighted
from .intervals import area_interval, refuse_interval
from .labels import Array, Label
from .text import _
from .text.tables import ShownAsTable, Table


def sweep(
    y_true: ArrayLike,
    y_score: ArrayLike,
    pos_label: Label = None,
    *,
    sample_weight: ArrayLike | None = None,
) -> Sweep:
    """Try every distinct score as the threshold, highest first.

    >>> sweep([1, 1, 0], [0.1, 0.2, 0.3]).precision.round(2).tolist()
    [0.0, 0.5, 0.67]
    """
    weights, (truth, scores) = weighted(sample_weight, y_true=y_true, y_score=y_score)
    if weights is None:
        return Sweep(truth, scores, pos_label)
    return WeightedSweep(truth, scores, pos_label, weights)


class Sweep(Counts[Array], ShownAsTable):
    """One confusion matrix for each distinct score. Its arrays all have one length."""

    is_weighted = False

    def __init__(self, y_true: ArrayLike, y_score: ArrayLike, pos_label: Label = None) -> None:
        is_positive, scores = scored(y_true, y_score, pos_label)
        # With the scores in order, any count is a binary search away.
        self._scores, self._positives = np.sort(scores), np.sort(scores.compress(is_positive))
        self._negative_count = len(self._scores) - len(self._positives)

    @cached_property
    def thresholds(self) -> Array:
        is_untied = len(self._starts) == len(self._scores)
        return _frozen((self._scores if is_untied else self._scores[self._starts])[::-1])

    @cached_property
    def tp(self) -> Array:
        # TP goes up by one at each positive's row, and stays level in between.
        rows = len(self.thresholds) - np.searchsorted(self.thresholds[::-1], self._positives) - 1
        stretches = np.diff(rows[::-1], prepend=0, append=len(self.thresholds))
        return _frozen(np.repeat(np.arange(len(rows) + 1, dtype=np.int64), stretches))

    @cached_property
    def fp(self) -> Array:
        flagged = np.subtract(len(self._scores), self._starts[::-1], dtype=np.int64)
        return _frozen(np.subtract(flagged, self.tp, out=flagged))

    @cached_property
    def fn(self) -> Array:
        return _frozen(len(self._positives) - self.tp)

    @cached_property
    def tn(self) -> Array:
        return _frozen(self._negative_count - self.fp)

    @cached_property
    def roc_auc(self) -> float:
        """The chance that a random positive outscores a random negative, a tie counting half."""
        positives, negatives = len(self._positives), self._negative_count
        # Of the positives' wins over all the scores, positives² / 2 are over each other.
        wins = _wins(self._positives, self._scores) - positives**2 / 2
        return float(ratio(wins, positives * negatives))

    @cached_property
    def average_precision(self) -> float:
        """The mean, over the positives, of the precision at the threshold that just finds each."""
        tp = len(self._positives) - np.searchsorted(self._positives, self._positives)
        flagged = len(self._scores) - np.searchsorted(self._scores, self._positives)
        precisions = Counts[Array](tp=tp, fp=flagged - tp, fn=0, tn=0).precision
        return float(ratio(precisions.sum(), len(tp)))

    def at(self, threshold: float) -> ConfusionMatrix:
        """The matrix when every score at or above the threshold is predicted positive."""
        # np.searchsorted would first copy every score into the threshold's type.
        below = bisect_left(self.thresholds[::-1], cutoff(threshold, self._scores.dtype))
        row = len(self.thresholds) - below - 1
        kind = WeightedMatrix if self.is_weighted else ConfusionMatrix
        if row < 0:
            return kind(tp=0, fp=0, fn=self.tp[-1], tn=self.fp[-1])
        return kind(tp=self.tp[row], fp=self.fp[row], fn=self.fn[row], tn=self.tn[row])

    def interval(self, area: str, level: float = 0.95) -> tuple[float, float]:
        """The range that the true "roc_auc" or "average_precision" probably lies in."""
        require_choice(area, "area", AREAS)
        if self.is_weighted:
            refuse_interval()
        return area_interval(self, area, getattr(self, area), require_level(level))

    def table(
        self, thresholds: float | Iterable[float], metrics: Sequence[str] = ("precision", "recall")
    ) -> Table:
        """The counts and some metrics at each of these thresholds."""
        is_one = isinstance(thresholds, str) or not np.iterable(thresholds)
        listed: Any = [thresholds] if is_one else thresholds
        return metrics_table({str(x): self.at(x) for x in listed}, metrics, _("Threshold"))

    def best_threshold(self, beta: float = 1) -> float:
        """The threshold with the highest F-score; inf where flagging nothing does as well."""
        return self._highest_with_most(np.nan_to_num(self._candidates.fbeta(beta)))

    def cheapest_threshold(self, fp_cost: float = 1, fn_cost: float = 1) -> float:
        """The threshold whose mistakes cost least; inf where flagging nothing is cheapest."""
        return self._highest_with_most(-self._candidates.cost(fp_cost=fp_cost, fn_cost=fn_cost))

    def threshold_for_recall(self, recall: float) -> float:
        """The highest threshold that finds at least this share of the positives."""
        return self._highest_with_most(self._meeting("recall", recall))

    def threshold_for_precision(self, precision: float) -> float:
        """Of the thresholds with at least this precision, the one that finds most positives."""
        meets = self._meeting("precision", precision)
        return self._highest_with_most(np.where(meets, self._candidates.tp, -1))

    @cached_property
    def _starts(self) -> Array:
        """Where each distinct score first appears among the sorted scores."""
        return np.flatnonzero(np.append(True, self._scores[1:] != self._scores[:-1]))

    @cached_property
    def _candidates(self) -> Counts[Array]:
        """The rows, after one for flagging nothing (no threshold can, if a score is inf)."""
        if self.thresholds[0] == math.inf:
            return self
        nothing = self.at(math.inf)
        return Counts(**{c: np.append(getattr(nothing, c), getattr(self, c)) for c in CELLS})

    def _highest_with_most(self, merit: Array) -> float:
        best = float(merit.max())
        # 3 × 0.1 and 1 × 0.3 are a tie, although their last binary digits differ.
        row = int(np.argmax(merit >= best - abs(best) * 1e-15)) - (len(merit) - len(self.tp))
        return math.inf if row < 0 else self.thresholds[row].item()

    def _meeting(self, metric: str, goal: float) -> Array:
        least = require_number(goal, metric)
        values: Array = getattr(self._candidates, metric)
        if np.isnan(values).all():
            raise ValueError(
                _("y_true has no positives, so no recall can be reached. Check pos_label.")
            )
        # Eight weights of 0.1 add up to 0.7999999999999999, which must not miss a goal of 0.8.
        meets = values >= least - 1e-12 * self.is_weighted * (least < 1)
        if goal < 0 or not meets.any():
            raise ValueError(
                _(
                    "No threshold meets the goal {metric}={goal}. "
                    "Ask for a fraction from 0 to {best}, the highest that these scores reach.",
                    metric=metric,
                    goal=goal,
                    best=f"{math.floor(np.nanmax(values) * 1e6) / 1e6:g}",
                )
            )
        return meets

    def _why_undefined(self) -> list[str]:
        if not self.tp[-1]:
            return [_("Both areas are undefined, because there are no actual positives.")]
        if not self.fp[-1]:
            return [_("ROC AUC is undefined, because there are no actual negatives.")]
        return []

    def _shown(self) -> Table:
        is_long = len(self.thresholds) > 12
        shown = self.thresholds[[0, 1, 2, -3, -2, -1]] if is_long else self.thresholds
        table = self.table(shown, ["precision", "recall", "false_positive_rate"])
        rows = [*table.rows[:3], ["…"] * 8, *table.rows[3:]] if is_long else table.rows
        return Table(table.head, rows, self._why_undefined())

    def __repr__(self) -> str:
        positives, negatives = self.tp[-1].item(), self.fp[-1].item()
        return f"<Sweep: {len(self.thresholds)} thresholds, {positives=}, {negatives=}>"


class WeightedSweep(Sweep):
    """The same, with sums of weights in place of counts."""

    is_weighted = True

    def __init__(
        self, y_true: ArrayLike, y_score: ArrayLike, pos_label: Label, weights: Array
    ) -> None:
        is_positive, scores = scored(y_true, y_score, pos_label)
        order = np.argsort(scores)
        self._scores, weights, is_positive = scores[order], weights[order], is_positive[order]
        found, alarms = weights * is_positive, weights * ~is_positive
        if len(self._starts) < len(scores):  # tied scores share a row
            found, alarms = (np.add.reduceat(x, self._starts) for x in (found, alarms))
        # The weight of the positives, and of the negatives, that each row flags for the first time.
        self._found, self._alarms = found[::-1].copy(), alarms[::-1].copy()

    @cached_property
    def tp(self) -> Array:
        return _frozen(self._found.cumsum())

    @cached_property
    def fp(self) -> Array:
        return _frozen(self._alarms.cumsum())

    @cached_property
    def fn(self) -> Array:
        return _frozen(_sum_of_later(self._found))

    @cached_property
    def tn(self) -> Array:
        return _frozen(_sum_of_later(self._alarms))

    @cached_property
    def roc_auc(self) -> float:
        """The weight of the pairs that the positive wins, a tie counting half, out of all pairs."""
        if not self.tp[-1]:
            return np.nan
        outscored_by = (self.tp - self._found / 2) / self.tp[-1]
        return float(ratio((self._alarms * outscored_by).sum(), self._alarms.sum()))

    @cached_property
    def average_precision(self) -> float:
        """The weighted mean, over the positives, of the precision that just finds each."""
        return float(ratio((self._found * self.precision).sum(), self._found.sum()))


def _wins(some: Array, scores: Array) -> float:
    """How many of the sorted scores each of some of them beats, in all. A tie counts half."""
    below = np.searchsorted(scores, some)
    up_to = below + 1
    is_tied = scores.take(up_to, mode="clip") == some  # only these need a second search
    up_to[is_tied] = np.searchsorted(scores, some[is_tied], side="right")
    return int(below.sum(dtype=np.int64) + up_to.sum(dtype=np.int64)) / 2


def _sum_of_later(values: Array) -> Array:
    return np.append(values[:0:-1].cumsum()[::-1], 0)


def _frozen(array: Array) -> Array:
    array.flags.writeable = False  # later answers are worked out from it
    return array
