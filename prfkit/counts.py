"""Every formula on the four counts, for one matrix or for arrays of them.

                     said positive        said negative
    is positive      tp: found            fn: a miss
    is negative      fp: a false alarm    tn: cleared

`ratio(a, b)` is a / b, except that 0/0 is nan, which means undefined.
"""

import math
from collections.abc import Callable
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from .arithmetic import multipliable, ratio, ratio_to_root
from .inputs import require_choice, require_number
from .text import Phrase, _

Value = TypeVar("Value")  # a float for one matrix, an array for many
Formula = TypeVar("Formula", bound=Callable[..., Any])
CELLS = ("tp", "fp", "fn", "tn")
SYMMETRIC = ("accuracy", "error_rate", "mcc", "kappa")  # the same whichever class is positive
AREAS = {"roc_auc": Phrase("ROC AUC"), "average_precision": Phrase("Average precision")}
METRICS: dict[str, "Metric"] = {}


class Metric(NamedTuple):
    title: Phrase
    is_share: bool  # some of the cells, out of some of the cells
    worst: float


def metric(title: Phrase, is_share: bool = True, worst: float = 0) -> Callable[[Formula], Formula]:
    """Offer a formula to the tables, figures, intervals and `explain`."""

    def declare(formula: Formula) -> Formula:
        METRICS[formula.__name__] = Metric(title, is_share, worst)
        return formula

    return declare


class Counts(Generic[Value]):
    """The formulas. A ConfusionMatrix, a sweep and a bootstrap's samples all use these."""

    def __init__(self, *, tp: Any, fp: Any, fn: Any, tn: Any) -> None:
        self.tp, self.fp, self.fn, self.tn = tp, fp, fn, tn

    @property
    @metric(Phrase("Precision"))
    def precision(self) -> Value:
        """Of the examples predicted positive, the share that really is.

        >>> Counts(tp=3, fp=1, fn=2, tn=2).precision
        0.75
        """
        return ratio(self.tp, self.tp + self.fp)

    @property
    @metric(Phrase("Recall"))
    def recall(self) -> Value:
        """Of the actual positives, the share that was found.

        >>> Counts(tp=3, fp=1, fn=2, tn=2).recall
        0.6
        """
        return ratio(self.tp, self.tp + self.fn)

    @property
    @metric(Phrase("Specificity"))
    def specificity(self) -> Value:
        """Of the actual negatives, the share that was cleared."""
        return ratio(self.tn, self.tn + self.fp)

    @property
    @metric(Phrase("False positive rate"))
    def false_positive_rate(self) -> Value:
        """Of the actual negatives, the share that raised a false alarm."""
        return ratio(self.fp, self.fp + self.tn)

    @property
    @metric(Phrase("Negative predictive value"))
    def npv(self) -> Value:
        """Of the examples predicted negative, the share that really is."""
        return ratio(self.tn, self.tn + self.fn)

    @property
    @metric(Phrase("Prevalence"))
    def prevalence(self) -> Value:
        """Of all examples, the share that is actually positive."""
        return ratio(self.tp + self.fn, self.total)

    @property
    @metric(Phrase("Accuracy"))
    def accuracy(self) -> Value:
        """Of all examples, the share that was predicted correctly.

        >>> Counts(tp=3, fp=1, fn=2, tn=2).accuracy
        0.625
        """
        return ratio(self.tp + self.tn, self.total)

    @property
    @metric(Phrase("Error rate"))
    def error_rate(self) -> Value:
        """Of all examples, the share that was predicted wrongly."""
        return ratio(self.fp + self.fn, self.total)

    @property
    @metric(Phrase("Balanced accuracy"), is_share=False)
    def balanced_accuracy(self: Any) -> Value:
        """The mean of recall and specificity, so that a rare class counts as much as the other."""
        return (self.recall + self.specificity) / 2

    @property
    @metric(Phrase("F1"), is_share=False)
    def f1(self) -> Value:
        """The harmonic mean of precision and recall: 2 × precision × recall / (precision + recall).

        Written in counts, it has a value even when nothing was predicted positive.

        >>> Counts(tp=30, fp=5, fn=15, tn=50).f1
        0.75
        """
        return ratio(2 * self.tp, 2 * self.tp + self.fn + self.fp)

    @metric(Phrase("Fβ"), is_share=False)
    def fbeta(self, beta: float) -> Value:
        """The F-score in whose formula a miss weighs β² times as much as a false alarm.

        >>> Counts(tp=3, fp=1, fn=2, tn=2).fbeta(2)
        0.625
        """
        beta = require_number(beta, "beta", low=0)
        if beta > 1e100:  # β² would overflow, and false alarms have long ceased to count
            return self.recall
        hits = (1 + beta**2) * self.tp
        return ratio(hits, hits + beta**2 * self.fn + self.fp)

    @property
    @metric(Phrase("MCC"), is_share=False, worst=-1)
    def mcc(self) -> Value:
        """Matthews correlation coefficient: 1 is perfect, 0 is chance, -1 is always wrong.

        >>> round(Counts(tp=90, fp=9, fn=1, tn=0).mcc, 2)
        -0.03
        """
        tp, fp, fn, tn = multipliable(self.tp, self.fp, self.fn, self.tn)
        return ratio_to_root(tp * tn - fp * fn, (tp + fp) * (tp + fn) * (tn + fp) * (tn + fn))

    @property
    @metric(Phrase("Cohen's kappa"), is_share=False, worst=-1)
    def kappa(self) -> Value:
        """Agreement beyond chance: 1 is perfect, and 0 is what two blind guessers would reach.

        >>> round(Counts(tp=1, fp=3, fn=2, tn=94).kappa, 2)
        0.26
        """
        tp, fp, fn, tn = multipliable(self.tp, self.fp, self.fn, self.tn)
        return ratio(2 * (tp * tn - fp * fn), (tp + fp) * (fp + tn) + (tp + fn) * (fn + tn))

    @property
    def total(self) -> Any:
        """The number of examples."""
        return self.tp + self.fp + self.fn + self.tn

    def cost(self, *, fp_cost: float, fn_cost: float) -> Value:
        """The price of all the mistakes, given the price of a false alarm and of a miss.

        >>> Counts(tp=30, fp=5, fn=15, tn=50).cost(fp_cost=1, fn_cost=5)
        80.0
        """
        fp_cost = require_number(fp_cost, "fp_cost", 0, 1e100)
        fn_cost = require_number(fn_cost, "fn_cost", 0, 1e100)
        return fp_cost * self.fp + fn_cost * self.fn


def value_of(counts: Counts[Value], name: str, beta: float | None = None) -> Value:
    """The metric that has this name."""
    require_metric(name, beta)
    return getattr(counts, name) if beta is None else counts.fbeta(beta)


def require_metric(name: str, beta: float | None, *others: str) -> None:
    require_choice(name, "metric", [*METRICS, *others])
    if (name == "fbeta") != (beta is not None):
        raise ValueError(_("beta goes with 'fbeta' and only with it, as in ('fbeta', beta=2)."))


def metric_names(metrics: Any) -> list[str]:
    """One name or several, as a checked list for a table or a figure, which can take no β."""
    names = [metrics] if isinstance(metrics, str) or not np.iterable(metrics) else list(metrics)
    for name in names:
        require_choice(name, "metric", [x for x in METRICS if x != "fbeta"])
    return list(dict.fromkeys(map(str, names)))


def title_of(name: str) -> str:
    return _(AREAS[name] if name in AREAS else METRICS[name].title)


def share_cells(name: str) -> tuple[list[str], list[str]]:
    """The cells above a share's line and below it, found by trying its formula on one example.

    >>> share_cells("precision")
    (['tp'], ['tp', 'fp'])
    """
    require_choice(name, "metric", [x for x in METRICS if METRICS[x].is_share])
    alone = {c: value_of(Counts[float](**{x: int(x == c) for x in CELLS}), name) for c in CELLS}
    return [c for c in CELLS if alone[c] == 1], [c for c in CELLS if not math.isnan(alone[c])]


def outcome_of(is_positive: bool, said_positive: bool) -> str:
    """True or false for whether it was right, then positive or negative for what was said."""
    return ("t" if is_positive == said_positive else "f") + ("p" if said_positive else "n")
