"""One confusion matrix: four checked counts. Its formulas are in counts.py."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence, ValuesView
from dataclasses import asdict, dataclass, replace
from numbers import Real
from typing import Any, ClassVar, Literal, NoReturn, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from . import intervals
from .arithmetic import cross_table
from .counts import CELLS, Counts, metric_names, title_of, value_of
from .formulas import Explanation
from .inputs import (
    cutoff,
    refusal,
    require_choice,
    require_kind,
    require_number,
    scored,
    warn,
    weighted,
)
from .labels import Array, Label, positives
from .text import Phrase, _
from .text.names import count, number
from .text.tables import ShownAsTable, Table

T = TypeVar("T")
ZeroDivision = float | Literal["warn"]
LAYOUTS = {"tn-first": (("tn", "fp"), ("fn", "tp")), "tp-first": (("tp", "fp"), ("fn", "tn"))}
CHUNK = 65_536  # rows: few enough to stay in the processor's cache between passes


@dataclass(frozen=True, kw_only=True)
class ConfusionMatrix(Counts[float], ShownAsTable):
    """How often a yes/no classifier was right and wrong, in each of the two ways.

    `pk.counts??` shows the formula of each metric, and `explain` works one out.
    """

    tp: int  # said positive, and was right
    fp: int  # said positive, and was wrong: a false alarm
    fn: int  # said negative, and was wrong: a miss
    tn: int  # said negative, and was right
    is_weighted: ClassVar[bool] = False

    @classmethod
    def from_predictions(
        cls,
        y_true: ArrayLike,
        y_pred: ArrayLike,
        pos_label: Label = None,
        *,
        sample_weight: ArrayLike | None = None,
    ) -> ConfusionMatrix:
        """Count the outcomes from what was true and what was said.

        >>> ConfusionMatrix.from_predictions([1, 1, 0], [1, 0, 0])
        ConfusionMatrix(tp=1, fp=0, fn=1, tn=1)
        """
        weights, (truth, said) = weighted(sample_weight, y_true=y_true, y_pred=y_pred)
        one_is_positive = pos_label is None or (isinstance(pos_label, int) and pos_label == 1)
        if weights is None and one_is_positive and (counts := _count_zeros_and_ones(truth, said)):
            return cls(**counts)
        is_positive, is_flagged = positives({"y_true": truth, "y_pred": said}, pos_label)
        if weights is None:
            return cls(**_count_zeros_and_ones(is_positive, is_flagged))
        (tn, fp), (fn, tp) = cross_table(is_positive, is_flagged, (2, 2), weights)
        return WeightedMatrix(tp=tp, fp=fp, fn=fn, tn=tn)

    @classmethod
    def from_scores(
        cls,
        y_true: ArrayLike,
        y_score: ArrayLike,
        threshold: float = 0.5,
        pos_label: Label = None,
        *,
        sample_weight: ArrayLike | None = None,
    ) -> ConfusionMatrix:
        """Count the outcomes when every score at or above the threshold is predicted positive."""
        weights, (truth, scores) = weighted(sample_weight, y_true=y_true, y_score=y_score)
        is_positive, scores = scored(truth, scores, pos_label)
        is_flagged = scores >= cutoff(threshold, scores.dtype)
        return cls.from_predictions(is_positive, is_flagged, sample_weight=weights)

    def at_prevalence(self, prevalence: float) -> WeightedMatrix:
        """The counts to expect of as many examples, if this share of them were positive.

        >>> round(ConfusionMatrix(tp=90, fp=10, fn=10, tn=90).at_prevalence(0.01).precision, 3)
        0.083
        """
        prevalence = require_number(prevalence, "prevalence", 0, 1)
        if reason := self.explain("recall").reason() or self.explain("specificity").reason():
            raise ValueError(
                _(
                    "Another prevalence needs both recall and specificity, so pass a matrix with "
                    "examples of both classes. {reason}",
                    reason=reason,
                )
            )
        positives, negatives = self.total * prevalence, self.total * (1 - prevalence)
        return WeightedMatrix(
            tp=positives * self.recall,
            fn=positives * self.swap_classes().false_positive_rate,
            fp=negatives * self.false_positive_rate,
            tn=negatives * self.specificity,
        )

    def swap_classes(self) -> ConfusionMatrix:
        """The same decisions, with the other class predicted positive."""
        return replace(self, tp=self.tn, fp=self.fn, fn=self.fp, tn=self.tp)

    def always_negative(self) -> ConfusionMatrix:
        """The baseline that flags none of these examples."""
        return replace(self, tp=0, fp=0, fn=self.tp + self.fn, tn=self.fp + self.tn)

    def always_positive(self) -> ConfusionMatrix:
        """The baseline that flags all of these examples."""
        return replace(self, tp=self.tp + self.fn, fp=self.fp + self.tn, fn=0, tn=0)

    def __add__(self, other: ConfusionMatrix) -> ConfusionMatrix:
        """Pool the counts of two folds or batches."""
        if not isinstance(other, ConfusionMatrix):
            return NotImplemented
        kind = type(other if other.is_weighted else self)
        return kind(**{k: getattr(self, k) + getattr(other, k) for k in CELLS})

    def __radd__(self, other: int) -> ConfusionMatrix:
        return self if other == 0 else NotImplemented  # sum() starts from 0

    def to_array(self, layout: str = "tn-first") -> Array:
        """[[tn, fp], [fn, tp]] as in scikit-learn, or [[tp, fp], [fn, tn]] with "tp-first"."""
        rows = [[getattr(self, cell) for cell in row] for row in cells_of(layout)]
        return np.array(rows, dtype=float if self.is_weighted else np.int64)

    def explain(self, metric: str, *, beta: float | None = None) -> Explanation:
        """A metric's formula with these counts put in, or the reason it is undefined.

        >>> ConfusionMatrix(tp=30, fp=5, fn=15, tn=50).explain("precision")
        precision = TP/(TP+FP) = 30/(30+5) ≈ 0.857
        """
        return Explanation(self, metric, beta)

    def interval(
        self,
        metric: str,
        level: float = 0.95,
        *,
        beta: float | None = None,
        resamples: int = 2000,
        seed: int = 0,
    ) -> tuple[float, float]:
        """The range that a metric's true value probably lies in, given so few examples.

        Wilson's interval for a proportion; a seeded bootstrap for the other metrics.

        >>> low, high = ConfusionMatrix(tp=30, fp=5, fn=15, tn=50).interval("precision")
        >>> round(low, 3), round(high, 3)
        (0.706, 0.937)
        """
        return intervals.interval(self, metric, level, beta, resamples, seed)

    def __post_init__(self) -> None:
        for cell in CELLS:
            value = getattr(self, cell)
            is_number = isinstance(value, Real)
            if not is_number or not 0 <= value < math.inf or value % 1:
                raise refusal(cell, value, _("a whole number, 0 or more"))
            object.__setattr__(self, cell, int(value))  # Python's integers never overflow

    def _shown(self) -> Table:
        return matrix_table(self)


class WeightedMatrix(ConfusionMatrix):
    """A matrix of summed weights or expected counts, which need not be whole."""

    is_weighted = True

    def __init__(self, *, tp: float, fp: float, fn: float, tn: float) -> None:
        for name, value in zip(CELLS, (tp, fp, fn, tn), strict=True):
            object.__setattr__(self, name, float(require_number(value, name, 0, 1e150)))

    def interval(self, *_arguments: Any, **_options: Any) -> NoReturn:
        intervals.refuse_interval()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ConfusionMatrix) and asdict(self) == asdict(other)

    __hash__ = ConfusionMatrix.__hash__


def _count_zeros_and_ones(truth: Array, said: Array) -> dict[str, int]:
    """The usual labels, checked and counted in one read. Any others give no counts."""
    tp = actual = flagged = 0
    for start in range(0, len(truth), CHUNK):
        parts = truth[start : start + CHUNK], said[start : start + CHUNK]
        # Any whole number but 0 and 1 sets another bit.
        if not all(x.dtype.kind in "biu" and 0 <= np.bitwise_or.reduce(x) <= 1 for x in parts):
            return {}
        is_positive, is_flagged = (x if x.dtype == bool else x == 1 for x in parts)
        tp += int(np.count_nonzero(is_positive & is_flagged))
        actual += int(np.count_nonzero(is_positive))
        flagged += int(np.count_nonzero(is_flagged))
    fp, fn = flagged - tp, actual - tp
    return {"tp": tp, "fp": fp, "fn": fn, "tn": len(truth) - tp - fp - fn}


def cells_of(layout: str) -> tuple[tuple[str, str], tuple[str, str]]:
    require_choice(layout, "layout", LAYOUTS)
    return LAYOUTS[layout]


def headings_of(layout: str) -> tuple[list[str], list[str]]:
    """The headings of a layout's rows, and of its columns."""
    actual = [_("Actually negative"), _("Actually positive")]
    predicted = [_("Predicted negative"), _("Predicted positive")]
    return (actual, predicted) if layout == "tn-first" else (predicted[::-1], actual[::-1])


def matrix_table(cm: Counts[float], layout: str = "tn-first") -> Table:
    down, across = headings_of(layout)
    return Table(
        ["", *across],
        [
            [heading, *(f"{cell.upper()} = {count(getattr(cm, cell))}" for cell in row)]
            for heading, row in zip(down, cells_of(layout), strict=True)
        ],
    )


def metrics_table(
    matrices: Mapping[Any, Counts[float]], metrics: Iterable[str], corner: str = ""
) -> Table:
    """A row of counts and metrics for each matrix, and a note for each undefined value."""
    metrics = metric_names(metrics)
    rows, notes = [], []
    for name, cm in matrices.items():
        values = {metric: value_of(cm, metric) for metric in metrics}
        counts = [count(getattr(cm, cell)) for cell in CELLS]
        rows.append([str(name), *counts, *map(number, values.values())])
        notes += [
            f"{name}: {Explanation(cm, metric).reason()}"
            for metric, value in values.items()
            if math.isnan(value)
        ]
    return Table([corner, *map(str.upper, CELLS), *map(title_of, metrics)], rows, notes)


Matrices = ConfusionMatrix | Sequence[ConfusionMatrix] | Mapping[str, ConfusionMatrix]


def compare(
    matrices: Matrices,
    metrics: str | Sequence[str] = ("accuracy", "precision", "recall"),
    *,
    baselines: bool = False,
) -> Table:
    """A table of counts and metrics with a row for each matrix. A dict's keys name the rows."""
    return metrics_table(named_matrices(matrices, baselines), metrics)


def named(results: Any, pattern: Phrase, kind: type[T]) -> dict[str, T]:
    """One result, a list or a dict, as a dict: a list's members are numbered by `pattern`."""
    if hasattr(results, "items"):  # a pandas Series too
        pairs = [(str(name), result) for name, result in results.items()]
    elif isinstance(results, Sequence | Iterator | ValuesView):
        pairs = [(_(pattern, n=n), result) for n, result in enumerate(results, 1)]
    else:
        pairs = [(_("This classifier"), results)]
    if not 0 < len(pairs) == len(dict(pairs)):
        raise ValueError(_("Pass at least one result, and give each a name of its own."))
    return {name: require_kind(result, kind) for name, result in pairs}


def named_matrices(matrices: Matrices, baselines: bool = False) -> dict[str, ConfusionMatrix]:
    found = named(matrices, Phrase("Case {n}"), ConfusionMatrix)
    if baselines:
        first = next(iter(found.values()))
        found[_("Always negative")] = first.always_negative()
        found[_("Always positive")] = first.always_positive()
    return found


def value_or(
    cm: ConfusionMatrix,
    metric: str,
    zero_division: ZeroDivision,
    beta: float | None = None,
    label: Label = None,
) -> float:
    """The metric, or what `zero_division` gives for 0/0. A warning names the class `label`."""
    if not math.isnan(value := value_of(cm, metric, beta)):
        return value
    if zero_division != "warn":
        return float(zero_division)
    reason = cm.explain(metric, beta=beta).reason()
    warn(reason if label is None else f"{label!r}: {reason}")
    return 0.0
