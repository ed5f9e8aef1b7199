"""Is one model better than another, on the same examples?"""

import math
from collections import Counter
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .classes import cross_table
from .confusion import ConfusionMatrix
from .counts import AREAS, METRICS, outcome_of, require_beta, require_metric, share_cells, value_of
from .labels import Array, Label, paired, positives
from .scores import require_level, require_whole, scored, warn
from .significance import Verdict, bootstrap_counts, bootstrap_precisions, delong, mcnemar
from .text import Phrase, _
from .text.names import chance, number, title_of, with_interval
from .text.tables import Table

METHODS = {
    "mcnemar": Phrase("exact McNemar test"),
    "delong": Phrase("DeLong's test"),
    "bootstrap": Phrase("paired bootstrap"),
    "normal": Phrase("normal approximation to the paired bootstrap"),
}


@dataclass(frozen=True, kw_only=True)
class Difference:
    """A metric of two models, and how far the gap between them can be trusted."""

    metric: str
    a: float
    b: float
    interval: tuple[float, float]
    p_value: float  # the chance of a gap this large, either way, between equally good models
    level: float
    method: str

    @property
    def value(self) -> float:
        """a minus b."""
        return _gap(self.a, self.b)

    def table(self) -> Table:
        rows = [
            ["a", number(self.a)],
            ["b", number(self.b)],
            ["a − b", with_interval(self.value, self.interval)],
            [_("p-value ({method})", method=METHODS[self.method]), chance(self.p_value)],
        ]
        note = _("In brackets is the {percent:g}% interval.", percent=100 * self.level)
        if math.isnan(self.value):
            note = _("The difference is undefined, because the metric is 0/0 for a or b.")
        return Table(["", title_of(self.metric)], rows, [note])

    def __str__(self) -> str:
        return str(self.table())

    def _repr_html_(self) -> str:
        return self.table().html()


def difference(
    y_true: ArrayLike,
    a: ArrayLike,
    b: ArrayLike,
    metric: str = "f1",
    pos_label: Label = None,
    level: float = 0.95,
    *,
    beta: float | None = None,
    resamples: int = 2000,
    seed: int = 0,
) -> Difference:
    """a's metric minus b's. They are scores for the two areas, and otherwise predictions.

    >>> d = difference([1] * 10, [1] * 10, [0] * 10, "recall")
    >>> d.value, round(d.p_value, 3)
    (1.0, 0.002)
    """
    require_metric(metric, [*METRICS, *AREAS])
    require_beta(metric, beta)
    level, draws = require_level(level), (require_whole(resamples, "resamples", 100, 10**7), seed)
    (truth, first), second = paired(y_true, a, "a"), paired(y_true, b, "b")[1]
    paired(a, b, "b", first="a")
    if metric in AREAS:
        is_positive, first = scored(truth, first, pos_label, "a")
        second = scored(is_positive, second, name="b")[1]
        of_a, of_b, verdict = (
            delong(is_positive, first, second, level)
            if metric == "roc_auc"
            else bootstrap_precisions(is_positive, first, second, level, *draws)
        )
    else:
        either = metric in ("accuracy", "error_rate", "mcc")  # the same for either positive class
        columns = {"y_true": truth, "a": first, "b": second}
        is_positive, first, second = positives(columns, pos_label, either=either)
        joint = cross_table(is_positive, np.uint8(2) * first + second, (2, 4)).reshape(2, 2, 2)
        of_a, of_b, verdict = _of_counts(joint, metric, beta, level, *draws)
    return Difference(
        metric=metric,
        a=of_a,
        b=of_b,
        interval=_in_range(verdict, _gap(of_a, of_b), metric),
        p_value=1.0 if _gap(of_a, of_b) == 0 else verdict.p_value,
        level=level,
        method=verdict.method,
    )


def _of_counts(
    joint: Array, metric: str, beta: float | None, level: float, resamples: int, seed: int
) -> tuple[float, float, Verdict]:
    """From the counts joint[truth, what a said, what b said]."""
    a, b = (
        value_of(ConfusionMatrix(tp=tp, fp=fp, fn=fn, tn=tn), metric, beta)
        for (tn, fp), (fn, tp) in (joint.sum(axis=2), joint.sum(axis=1))
    )
    above, below = share_cells(metric) if METRICS[metric].is_share else ([], [])
    # McNemar's test needs a share whose denominator the models cannot change.
    is_paired = bool(below) and ("tp" in below, "fp" in below) == ("fn" in below, "tn" in below)
    if math.isnan(a - b):
        return a, b, Verdict("mcnemar" if is_paired else "bootstrap")
    if not is_paired:
        return a, b, bootstrap_counts(joint, metric, beta, level, resamples, seed)
    split = Counter[tuple[bool, ...]]()
    for (truth, *said), size in np.ndenumerate(joint):
        cells = [outcome_of(bool(truth), bool(each)) for each in said]
        if cells[0] in below:
            split[tuple(cell in above for cell in cells)] += int(size)
    return a, b, mcnemar(split[True, False], split[False, True], split.total(), level)


def _gap(a: float, b: float) -> float:
    return 0.0 if abs(a - b) < 1e-15 else a - b  # 0.1 + 0.7 and 0.3 + 0.5 differ only by rounding


def _in_range(verdict: Verdict, gap: float, metric: str) -> tuple[float, float]:
    widest = 1.0 if metric in AREAS else 1.0 - METRICS[metric].worst
    if math.isnan(gap):
        return math.nan, math.nan
    if verdict.low == verdict.high:
        warn(
            _(
                "Every redrawn sample gave about the same difference. That is not certainty, "
                "so the whole range is returned as its interval."
            )
        )
        return -widest, widest
    return max(-widest, min(verdict.low, gap)), min(widest, max(verdict.high, gap))
