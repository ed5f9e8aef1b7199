"""Is one model better than another, on the same examples?"""

from __future__ import annotations

import math
import warnings
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .arithmetic import cross_table, ratio
from .confusion import ConfusionMatrix
from .counts import (
    AREAS,
    METRICS,
    SYMMETRIC,
    Counts,
    require_metric,
    share_cells,
    title_of,
    value_of,
)
from .curves import Sweep
from .inputs import generator, paired, require_level, require_whole, scored
from .intervals import PULLS, corners, unseen_loss, widened, z_of
from .labels import Array, Label, Mask, positives
from .text import Phrase, _
from .text.names import chance, number, with_interval
from .text.tables import ShownAsTable, Table, interval_note

METHODS = {
    "mcnemar": Phrase("exact McNemar test"),
    "delong": Phrase("DeLong's test"),
    "bootstrap": Phrase("paired bootstrap"),
    "normal": Phrase("normal approximation"),
    "units": Phrase("paired, by unit"),
}


@dataclass(frozen=True, kw_only=True)
class Difference(ShownAsTable):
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
        note = interval_note(self.level)
        if math.isnan(self.value):
            note = _("The difference is undefined, because the metric is 0/0 for a or b.")
        return Table(["", title_of(self.metric)], rows, [note])


class Verdict(NamedTuple):
    method: str
    low: float = math.nan
    high: float = math.nan
    p_value: float = math.nan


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
    require_metric(metric, beta, *AREAS)
    level, draws = require_level(level), (require_whole(resamples, "resamples", 100, 10**7), seed)
    truth, first, second = paired(y_true=y_true, a=a, b=b)
    if metric in AREAS:
        is_positive, first = scored(truth, first, pos_label, "a")
        second = scored(is_positive, second, name="b")[1]
        if metric == "roc_auc":
            return delong(is_positive, first, second, level)
        models = Ranking(is_positive, first), Ranking(is_positive, second)
        return delta_method(*models, metric, level)
    columns = {"y_true": truth, "a": first, "b": second}
    is_positive, first, second = positives(columns, pos_label, either=metric in SYMMETRIC)
    joint = cross_table(is_positive, np.uint8(2) * first + second, (2, 4)).reshape(2, 2, 2)
    return gap_between(metric, *_of_counts(joint, metric, beta, level, *draws), level)


def gap_between(metric: str, a: float, b: float, verdict: Verdict, level: float) -> Difference:
    gap, widest = _gap(a, b), 1.0 if metric in AREAS else 1.0 - METRICS[metric].worst
    low, high = np.clip([verdict.low, verdict.high], [-widest, gap], [gap, widest]).tolist()
    p_value, method = 1.0 if gap == 0 else verdict.p_value, verdict.method
    return Difference(
        metric=metric, a=a, b=b, interval=(low, high), p_value=p_value, level=level, method=method
    )


def _of_counts(
    joint: Array, metric: str, beta: float | None, level: float, resamples: int, seed: int
) -> tuple[float, float, Verdict]:
    """From the counts joint[truth, what a said, what b said]."""
    a, b = (value_of(ConfusionMatrix(**vars(counts)), metric, beta) for counts in apart(joint))
    above, below = share_cells(metric) if METRICS[metric].is_share else ([], [])
    # McNemar's test needs a share whose denominator the models cannot change.
    is_paired = bool(below) and ("tp" in below, "fp" in below) == ("fn" in below, "tn" in below)
    if math.isnan(a - b):
        return a, b, Verdict("mcnemar" if is_paired else "bootstrap")
    if not is_paired:
        return a, b, bootstrap_counts(joint, metric, beta, level, resamples, seed)
    # Each truth's two disagreements, with a's cell in each.
    split = {"fp": joint[0, 1, 0], "tn": joint[0, 0, 1], "tp": joint[1, 1, 0], "fn": joint[1, 0, 1]}
    only_a, either = (int(sum(split[cell] for cell in side)) for side in (above, below))
    trials = int(sum(getattr(apart(joint)[0], cell) for cell in below))
    return a, b, mcnemar(only_a, either - only_a, trials, level)


def _gap(a: float, b: float) -> float:
    return 0.0 if abs(a - b) < 1e-15 else a - b  # 0.1 + 0.7 and 0.3 + 0.5 differ only by rounding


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


def delong(is_positive: Mask, a: Array, b: Array, level: float) -> Difference:
    """Both ROC AUCs, and a test on how much their gap varies from one example to the next."""
    sides = is_positive, ~is_positive
    wins = [half_wins(*(scores.compress(side) for side in sides)) for scores in (a, b)]
    gaps = [first - second for first, second in zip(*wins, strict=True)]
    halves, rarer = 2 * math.prod(map(len, gaps)), min(map(len, gaps))
    auc_a, auc_b = (ratio(int(of_positives.sum()), halves) for of_positives, _ in wins)
    variance = sum(len(gap) * float(gap.var()) for gap in gaps) / halves**2 if rarer else math.nan
    verdict = bell_curve("delong", auc_a - auc_b, variance, max(1, rarer), level)
    return gap_between("roc_auc", auc_a, auc_b, verdict, level)


def bootstrap_counts(
    joint: Array, metric: str, beta: float | None, level: float, resamples: int, seed: int
) -> Verdict:
    """Redraw the examples, of which joint[truth, what a said, what b said] has the counts."""
    random, only_a_right = generator(seed), np.array([[[0, 1], [0, 0]], [[0, 0], [1, 0]]])

    def gaps(unseen: Array) -> Any:
        drawn = random.standard_gamma((joint + unseen / 2)[..., None], (2, 2, 2, resamples))
        return np.subtract(*(value_of(counts, metric, beta) for counts in apart(drawn)))

    # As for one matrix, each end allows for unseen examples: here half of one in each class.
    lower, higher = gaps(only_a_right[::-1]), gaps(only_a_right)
    low, high = np.quantile(lower, (1 - level) / 2), np.quantile(higher, (1 + level) / 2)
    rarer_side = int(min(np.count_nonzero(lower <= 0), np.count_nonzero(higher >= 0)))
    return Verdict("bootstrap", low, high, min(1.0, 2 * (rarer_side + 1) / (resamples + 1)))


def delta_method(a: Ranking, b: Ranking, area: str, level: float) -> Difference:
    """Both areas, and a test on how far each example, or each unit, moves their gap."""
    of_a, of_b, verdict = getattr(a.curve, area), getattr(b.curve, area), Verdict(a.method)
    if not math.isnan(of_a):
        pulls = a.pulls(area) - b.pulls(area)
        variance = pulls @ pulls + a.loss(area) ** 2 + b.loss(area) ** 2
        verdict = bell_curve(a.method, of_a - of_b, variance, a.rarer, level)
    return gap_between(area, of_a, of_b, verdict, level)


class Ranking:
    """A model's curve, with each example's row in it."""

    method, unit_size = "normal", 1.0

    def __init__(self, is_positive: Mask, scores: Array) -> None:
        with warnings.catch_warnings(action="ignore"):  # the scores have been checked already
            self.is_positive, self.curve = is_positive, Sweep(is_positive, scores)
        self.corners = corners(self.curve)
        self.rarer: float = max(1, int(min(self.corners.tp[-1], self.corners.fp[-1])))
        self.rows = np.empty(len(scores), np.intp)
        sizes = np.diff(self.corners.tp + self.corners.fp, prepend=0).astype(np.intp)
        self.rows[np.argsort(scores)[::-1]] = np.arange(len(sizes)).repeat(sizes)

    def pulls(self, area: str) -> Array:
        """How far each example moves the area."""
        up, down = PULLS[area](self.corners, getattr(self.curve, area))
        return np.where(self.is_positive, up[self.rows], down[self.rows])

    def loss(self, area: str) -> float:
        return unseen_loss(self.corners, area, self.unit_size)


def apart(joint: Array) -> list[Counts[Any]]:
    """Each model's own counts, from joint[truth, what a said, what b said]."""
    tables = joint.sum(axis=2), joint.sum(axis=1)
    return [Counts(tp=tp, fp=fp, fn=fn, tn=tn) for (tn, fp), (fn, tp) in tables]


def bell_curve(method: str, gap: float, variance: float, rarer: float, level: float) -> Verdict:
    """A normal test. The variance gains that of one unseen example on which the models differ."""
    error = math.sqrt(widened(variance, rarer) + 1 / rarer**2)
    reach, p_value = z_of(level) * error, math.erfc(abs(gap) / error / math.sqrt(2))
    return Verdict(method, gap - reach, gap + reach, p_value)


def half_wins(positives: Array, negatives: Array) -> tuple[Array, Array]:
    """For each example, twice the number of its pairs that the positive wins, plus the ties.

    >>> [side.tolist() for side in half_wins(np.array([3, 2]), np.array([2, 1, 5]))]
    [[4, 3], [3, 4, 0]]
    """
    # In sorted order a search replaces looking at every pair.
    places, other_places = np.argsort(positives), np.argsort(negatives)
    sought, ordered = positives[places], negatives[other_places]
    ends = [np.searchsorted(ordered, sought, side) for side in ("left", "right")]
    stops = np.bincount(np.concatenate(ends), minlength=len(ordered) + 1)
    of_positives, of_negatives = np.empty(len(sought), np.int64), np.empty(len(ordered), np.int64)
    of_positives[places] = np.add(*ends, dtype=np.int64)
    of_negatives[other_places[::-1]] = stops[:0:-1].cumsum(dtype=np.int64)
    return of_positives, of_negatives
