"""Choosing a threshold, given the counts at every one."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from .confusion import ConfusionMatrix, metrics_table
from .counts import CELLS, Counts
from .inputs import require_number
from .labels import Array
from .text import _
from .text.tables import ShownAsTable, Table


class Thresholds(Counts[Array], ShownAsTable, ABC):
    """A row of counts for each threshold, highest first."""

    is_weighted = False

    @cached_property
    @abstractmethod
    def thresholds(self) -> Array: ...

    @abstractmethod
    def at(self, threshold: float) -> ConfusionMatrix: ...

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
