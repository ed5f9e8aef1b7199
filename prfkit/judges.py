"""When the labels come from a judge who makes mistakes too."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from .confusion import ConfusionMatrix
from .inputs import generator, require_level, require_number, require_whole, warn
from .intervals import wilson
from .text import Phrase, _
from .text.names import number, with_interval
from .text.tables import ShownAsTable, Table, interval_note

MISFIT = Phrase("The judge's rates do not fit these examples, so there is no interval.")


@dataclass(frozen=True)
class TruePrevalence(ShownAsTable):
    value: float
    interval: tuple[float, float]
    level: float

    def table(self) -> Table:
        fits = not math.isnan(self.interval[0])
        shown = with_interval(self.value, self.interval) if fits else number(self.value)
        note = interval_note(self.level) if fits else _(MISFIT)
        return Table(["", _("Value")], [[_("Corrected share"), shown]], [note])


def corrected(measured: Any, recall: Any, specificity: Any) -> Any:
    """The judge flags `recall` of the positives and 1 − `specificity` of the rest. Undo that."""
    return (measured + specificity - 1) / (recall + specificity - 1)


def true_prevalence(
    flagged: int,
    total: int,
    *,
    recall: float | None = None,
    specificity: float | None = None,
    judge: ConfusionMatrix | None = None,
    level: float = 0.95,
) -> TruePrevalence:
    """The share that is really positive, when an imperfect judge has flagged so many.

    Give the judge's two rates, or as `judge` its matrix against checked labels. The interval then
    includes the luck of that check too.

    >>> round(true_prevalence(23, 150, recall=0.96, specificity=0.89).value, 3)
    0.051
    """
    total, level = require_whole(total, "total", 1, 10**15), require_level(level)
    flagged = require_whole(flagged, "flagged", 0, total)
    rates = _rates(recall, specificity, judge)
    value = corrected(flagged / total, *rates)
    if judge is None:
        ends = corrected(np.array(wilson(flagged, total, level)), *rates)
    else:
        ends = _with_the_judge_s_luck(flagged, total, judge, level)
    if ends[1] <= 0 or ends[0] >= 1:
        warn(_(MISFIT))
        return TruePrevalence(min(max(value, 0.0), 1.0), (math.nan, math.nan), level)
    low, value, high = np.clip([min(ends[0], value), value, max(ends[1], value)], 0, 1).tolist()
    return TruePrevalence(value, (low, high), level)


def _with_the_judge_s_luck(flagged: int, total: int, judge: ConfusionMatrix, level: float) -> Any:
    """Draw each of the three rates as its counts leave it in doubt, and correct every draw."""
    counts = (flagged, total - flagged), (judge.tp, judge.fn), (judge.tn, judge.fp)
    random = generator(0)
    measured, recall, specificity = (random.beta(a + 0.5, b + 0.5, 20_000) for a, b in counts)
    if (recall + specificity <= 1).mean() > (1 - level) / 2:  # it may be no better than a coin
        return 0, 1
    return np.quantile(corrected(measured, recall, specificity), [(1 - level) / 2, (1 + level) / 2])


def _rates(recall: Any, specificity: Any, judge: Any) -> tuple[float, float]:
    if (recall is None, specificity is None) != (judge is not None,) * 2:
        raise ValueError(_("Pass both recall= and specificity=, or else judge= alone."))
    if judge is not None:
        is_counted = isinstance(judge, ConfusionMatrix) and not judge.is_weighted
        if not (is_counted and judge.tp + judge.fn and judge.tn + judge.fp):
            raise ValueError(
                _("judge must be a ConfusionMatrix of counts, with positives and negatives in it.")
            )
        recall, specificity = judge.recall, judge.specificity
    rates = require_number(recall, "recall", 0, 1), require_number(specificity, "specificity", 0, 1)
    if sum(rates) <= 1 + 1e-12:
        raise ValueError(
            _(
                "This judge is no better than a coin, so what it flags says nothing. Its recall "
                "and specificity must add up to more than 1. If less, it may have swapped labels."
            )
        )
    return rates
