"""Is one model better than another, on the same examples?"""

from __future__ import annotations

import math
from collections import Counter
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
    outcome_of,
    require_metric,
    share_cells,
    title_of,
    value_of,
)
from .curves import Sweep
from .inputs import generator, paired, require_level, require_whole, scored, warn
from .intervals import DOUBT, precision_pulls, roc_pulls, z_of
from .labels import Array, Label, Mask, positives
from .text import Phrase, _
from .text.names import chance, number, with_interval
from .text.tables import ShownAsTable, Table, interval_note

METHODS = {
    "mcnemar": Phrase("exact McNemar test"),
    "delong": Phrase("DeLong's test"),
    "bootstrap": Phrase("paired bootstrap"),
    "normal": Phrase("normal approximation to the paired bootstrap"),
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
        of_a, of_b, verdict = (
            delong(is_positive, first, second, level)
            if metric == "roc_auc"
            else bootstrap_precisions(is_positive, first, second, level, *draws)
        )
    else:
        either = metric in SYMMETRIC
        columns = {"y_true": truth, "a": first, "b": second}
        is_positive, first, second = positives(columns, pos_label, either=either)
        joint = cross_table(is_positive, np.uint8(2) * first + second, (2, 4)).reshape(2, 2, 2)
        of_a, of_b, verdict = _of_counts(joint, metric, beta, level, *draws)
    return gap_between(metric, of_a, of_b, verdict, level)


def gap_between(metric: str, a: float, b: float, verdict: Verdict, level: float) -> Difference:
    gap, widest = _gap(a, b), 1.0 if metric in AREAS else 1.0 - METRICS[metric].worst
    interval = max(-widest, min(verdict.low, gap)), min(widest, max(verdict.high, gap))
    if math.isnan(gap):
        interval = math.nan, math.nan
    elif verdict.low == verdict.high:
        interval = -widest, widest
        warn(
            _(
                "Every redrawn sample gave about the same difference. That is not certainty, "
                "so the whole range is returned as its interval."
            )
        )
    p_value, method = 1.0 if gap == 0 else verdict.p_value, verdict.method
    return Difference(
        metric=metric, a=a, b=b, interval=interval, p_value=p_value, level=level, method=method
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
    split = Counter[tuple[bool, ...]]()
    for (truth, *said), size in np.ndenumerate(joint):
        cells = [outcome_of(bool(truth), bool(each)) for each in said]
        if cells[0] in below:
            split[tuple(cell in above for cell in cells)] += int(size)
    return a, b, mcnemar(split[True, False], split[False, True], split.total(), level)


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
    return auc_a, auc_b, bell_curve("delong", auc_a - auc_b, variance, rarer, level)


def bootstrap_counts(
    joint: Array, metric: str, beta: float | None, level: float, resamples: int, seed: int
) -> Verdict:
    """Redraw the examples, of which joint[truth, what a said, what b said] has the counts."""
    # Redrawing rows changes only these eight counts, so draw those directly. Half an example is
    # added to each way of disagreeing, so that a way that was never seen can still be drawn.
    shares = (joint + 0.5 * (1 - np.eye(2))).ravel()
    draws = generator(seed).multinomial(joint.sum(), shares / shares.sum(), resamples)
    redrawn = draws.T.reshape(2, 2, 2, resamples)
    a, b = (value_of(counts, metric, beta) for counts in apart(redrawn))
    return _percentiles(a - b, level)


def bootstrap_precisions(
    is_positive: Mask, a: Array, b: Array, level: float, resamples: int, seed: int
) -> tuple[float, float, Verdict]:
    """Both average precisions, and how their gap varies when the examples are redrawn."""
    models = Ranking(is_positive, a), Ranking(is_positive, b)
    first, second = (model.curve.average_precision for model in models)
    positives = int(is_positive.sum())
    if not positives:
        return first, second, Verdict("bootstrap")
    # All that matters of an example is its class, and how many positives outscore it in a and in b.
    above_a, above_b = (np.append(0, model.curve.tp)[model.rows] for model in models)
    kinds, sizes = np.unique(
        (above_a * (positives + 1) + above_b) * 2 + is_positive, return_counts=True
    )
    if len(kinds) > 10_000:  # redrawing would be slow, and would only trace out this bell curve
        of_a, of_b = (model.pulls("average_precision") for model in models)
        variance = float(((of_a - of_b) ** 2).sum())
        return first, second, bell_curve("normal", first - second, variance, positives, level)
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


class Ranking:
    """A model's curve, with each example's row in it."""

    def __init__(self, is_positive: Mask, scores: Array) -> None:
        ranks = np.unique(scores, return_inverse=True)[1]
        self.is_positive = is_positive
        self.rows: Array = ranks.max() - ranks
        self.curve = Sweep(is_positive, -1 - self.rows)

    def pulls(self, area: str) -> Array:
        """How far each example moves the area."""
        pulls = roc_pulls if area == "roc_auc" else precision_pulls
        up, down = pulls(self.curve, getattr(self.curve, area))
        return np.where(self.is_positive, up[self.rows], down[self.rows])


def apart(joint: Array) -> list[Counts[Any]]:
    """Each model's own counts, from joint[truth, what a said, what b said]."""
    tables = joint.sum(axis=2), joint.sum(axis=1)
    return [Counts(tp=tp, fp=fp, fn=fn, tn=tn) for (tn, fp), (fn, tp) in tables]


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


def bell_curve(method: str, gap: float, variance: float, rarer: int, level: float) -> Verdict:
    reach = z_of(level) * math.sqrt(variance + DOUBT / rarer**2)
    p_value = math.erfc(abs(gap) / math.sqrt(2 * variance)) if variance else 1.0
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
