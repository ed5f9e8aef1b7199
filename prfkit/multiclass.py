"""More than two classes: each against the rest is a yes/no matrix, and those can be averaged."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable, Iterator
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .arithmetic import cross_table, ratio
from .confusion import ConfusionMatrix, WeightedMatrix, ZeroDivision, metrics_table, value_or
from .counts import metric_names, title_of
from .inputs import column_of, refusal, require_choice, require_zero_division, warn, weighted
from .labels import (
    Array,
    Label,
    coded,
    distinct,
    in_order,
    require_few,
    require_labels,
    require_one_kind,
)
from .text import _
from .text.names import AVERAGES, count, listed, number, plain
from .text.tables import ShownAsTable, Table

UNANSWERED = ("na", "n/a", "#n/a", "nan", "<na>", "null")  # as tools write a missing value


class MulticlassMatrix(ShownAsTable):
    """A count for each pair of classes. Rows are the truth, and columns the predictions.

    >>> m = MulticlassMatrix([[90, 5, 5], [10, 30, 0], [6, 2, 2]], ["raw", "soft", "hard"])
    >>> m["hard"]
    ConfusionMatrix(tp=2, fp=5, fn=8, tn=135)
    """

    def __init__(
        self, counts: ArrayLike, labels: Iterable[Label] | None = None, *, is_weighted: bool = False
    ) -> None:
        self.is_weighted = is_weighted is True
        self._counts = square(counts, self.is_weighted)
        self._labels = class_list(range(len(self._counts)) if labels is None else labels)
        if len(self._labels) != len(self._counts):
            raise refusal("labels", self._labels, _("one label for each row"))

    @classmethod
    def from_predictions(
        cls,
        y_true: ArrayLike,
        y_pred: ArrayLike,
        labels: Iterable[Label] | None = None,
        *,
        sample_weight: ArrayLike | None = None,
    ) -> MulticlassMatrix:
        """Count the pairs. `labels` sets the order, and may add classes that do not occur."""
        weights, (truth, said) = weighted(sample_weight, y_true=y_true, y_pred=y_pred)
        counts, classes = count_pairs(truth, said, labels, weights)
        return cls(counts, classes, is_weighted=weights is not None)

    @property
    def labels(self) -> list[Label]:
        return list(self._labels)

    @property
    def total(self) -> Any:
        """The number of examples."""
        return self._counts.sum().item()

    @property
    def accuracy(self) -> float:
        """Of all examples, the share on the diagonal: those that were predicted correctly."""
        return min(float(ratio(self._counts.trace().item(), self.total)), 1.0)

    @property
    def kappa(self) -> float:
        """Cohen's kappa: the share of the mistakes that chance would make which are avoided.

        >>> round(MulticlassMatrix([[90, 5, 5], [10, 30, 0], [6, 2, 2]]).kappa, 3)
        0.594
        """
        shares = ratio(self._counts, np.asarray(self.total, dtype=float))
        by_chance = np.outer(shares.sum(axis=1), shares.sum(axis=0))
        is_wrong = ~np.eye(len(shares), dtype=bool)
        return float(1 - ratio(shares[is_wrong].sum(), by_chance[is_wrong].sum()))

    def to_array(self) -> Array:
        return self._counts.copy()

    def __getitem__(self, label: Label) -> ConfusionMatrix:
        """This class against all the rest."""
        if not isinstance(label, Hashable) or label not in self._against_rest:
            raise refusal("label", label, _("one of {all}", all=listed(self._labels)))
        return self._against_rest[label]

    def __iter__(self) -> Iterator[Label]:
        return iter(self._labels)

    def by_class(self) -> dict[Label, ConfusionMatrix]:
        """Each class against the rest, for `compare` and the figures."""
        return dict(self._against_rest)

    def average(
        self,
        metric: str,
        how: str = "macro",
        *,
        beta: float | None = None,
        zero_division: ZeroDivision = math.nan,
    ) -> float:
        """One number for all the classes.

        "macro" is the plain mean of the classes' values, and "weighted" counts each class by its
        number of examples. "micro" pools the classes' counts first.
        """
        require_choice(how, "average", AVERAGES)
        require_zero_division(zero_division)
        mean, undefined = self._mean(metric, how, beta, zero_division)
        if undefined:
            warn(
                _(
                    "{metric} is undefined (0/0) for {classes}, so its average is too. "
                    "Pass zero_division=0 to count it as 0 there, as scikit-learn does.",
                    metric=title_of(metric),
                    classes=listed(undefined),
                )
            )
        return mean

    def averages(self, metric: str) -> dict[str, float]:
        """All three averages by name, for display: an undefined one is nan, with no warning."""
        return {how: self._mean(metric, how)[0] for how in AVERAGES}

    def table(self, metrics: Iterable[str] = ("precision", "recall", "f1")) -> Table:
        """Some metrics for each class, and their three averages."""
        names = metric_names(metrics)
        by_class = metrics_table(self._against_rest, names, _("Class"))
        means = [self.averages(name) for name in names]
        rows = [
            [_(title), "", "", "", "", *(number(mean[how]) for mean in means)]
            for how, title in AVERAGES.items()
        ]
        return Table(by_class.head, [*by_class.rows, *rows], by_class.notes)

    def _mean(
        self,
        metric: str,
        how: str,
        beta: float | None = None,
        zero_division: ZeroDivision = math.nan,
    ) -> tuple[float, list[Label]]:
        """The average, and the classes that leave it undefined."""
        matrices = self._against_rest
        if how == "micro":
            pooled = sum(matrices.values(), ConfusionMatrix(tp=0, fp=0, fn=0, tn=0))
            return value_or(pooled, metric, zero_division, beta), []
        sizes = {x: cm.tp + cm.fn if how == "weighted" else 1 for x, cm in matrices.items()}
        values = {
            x: value_or(matrices[x], metric, zero_division, beta, x) for x in self if sizes[x]
        }
        mean = ratio(sum(sizes[x] * values[x] for x in values), sum(sizes.values()))
        return mean, [label for label, value in values.items() if math.isnan(value)]

    @cached_property
    def _against_rest(self) -> dict[Label, ConfusionMatrix]:
        kind, found = WeightedMatrix if self.is_weighted else ConfusionMatrix, {}
        right = self._counts.diagonal()
        wrong = self._counts - np.diag(right)
        # Row by row, so that rounding in the weights cannot turn a TN of 0 into 1e-16.
        not_said = self._counts.sum(axis=1, keepdims=True) - self._counts
        cleared = (not_said - np.diag(not_said.diagonal())).sum(axis=0)
        for label, tp, fp, fn, tn in zip(
            self._labels, right, wrong.sum(axis=0), wrong.sum(axis=1), cleared, strict=True
        ):
            found[label] = kind(tp=tp, fp=fp, fn=fn, tn=tn)
        return found

    def __repr__(self) -> str:
        return f"<MulticlassMatrix: {len(self._labels)} classes, {count(self.total)} examples>"

    def _shown(self) -> Table:
        """The matrix, or the corner of one that is too large to read."""
        shown, size = self._labels[:30], len(self._labels)
        rows = [
            [_("Actually {label}", label=label), *map(count, row)]
            for label, row in zip(shown, self._counts[:30, :30].tolist(), strict=True)
        ]
        note = _("These are {shown} of {all} classes. to_array() has them all.", shown=30, all=size)
        head = ["", *(_("Predicted {label}", label=label) for label in shown)]
        return Table(head, rows, [note] if size > 30 else [])


def count_pairs(
    truth: Array, said: Array, labels: Iterable[Label] | None, weights: Array | None
) -> tuple[Array, list[Label]]:
    """A square table with a row and a column for each class, and the classes."""
    (down, rows), (across, columns) = coded(truth, "y_true"), coded(said, "y_pred")
    table = cross_table(rows, columns, (len(down), len(across)), weights)
    used = np.flatnonzero(table.any(axis=1)), np.flatnonzero(table.any(axis=0))
    found = {"y_true": [down[i] for i in used[0]], "y_pred": [across[i] for i in used[1]]}
    present = require_labels(found)
    require_one_kind(found)
    unanswered = [label for label in present if plain(label) in UNANSWERED]
    if unanswered and labels is None and len(present) > 2:
        raise ValueError(
            _(
                "{label!r} looks like a missing label, and two of those are no agreement. "
                "Remove those examples or, if it is a class, list every class in labels=.",
                label=unanswered[0],
            )
        )
    require_few(present, "y_true + y_pred")
    classes = in_order(present) if labels is None else class_list(labels)
    place = {label: index for index, label in enumerate(classes)}
    if left_out := [label for label in present if label not in place]:
        raise ValueError(
            _("labels leaves out {labels}. List every class that occurs.", labels=listed(left_out))
        )
    counts = np.zeros((len(classes), len(classes)), dtype=table.dtype)
    counts[np.ix_(*([place[x] for x in side] for side in found.values()))] = table[np.ix_(*used)]
    return counts, classes


def class_list(labels: Any) -> list[Label]:
    column = column_of(labels, "labels").astype(object)  # which keeps their order
    classes = distinct(column, "labels")
    require_few(classes, "labels")
    if len(classes) < len(column):
        raise ValueError(_("labels names a class twice. List each class once."))
    return classes


def square(counts: Any, is_weighted: bool) -> Array:
    """A checked copy of a table of counts."""
    try:
        table = np.array(counts)
    except ValueError:  # rows of unequal length
        table = np.array(None)
    is_square = table.ndim == 2 and 0 < len(table) == table.shape[1]
    if is_square and table.dtype.kind in "iuf" and ((table >= 0) & (table < np.inf)).all():
        if is_weighted:
            return table.astype(float)
        if not (table % 1).any() and table.sum(dtype=float) < 2**63:
            return table.astype(np.int64)
    raise ValueError(
        _(
            "counts must be a square table of whole numbers, 0 or more, such as [[9, 1], [2, 8]]. "
            "To count labels, call MulticlassMatrix.from_predictions(y_true, y_pred)."
        )
    )
