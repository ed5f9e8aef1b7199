"""Thin functions under scikit-learn's names. Unlike there, 0/0 is nan unless you say otherwise.

With more than two classes, `average` is "macro", "micro", "weighted", or None for a value a class.
"""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .confusion import ConfusionMatrix, WeightedMatrix, ZeroDivision, defined
from .curves import sweep
from .inputs import Array, Label, count_outcomes, weigh_outcomes
from .multiclass import MulticlassMatrix
from .text import _


def confusion_matrix(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    pos_label: Label = None,
    sample_weight: ArrayLike | None = None,
) -> Array:
    """[[TN, FP], [FN, TP]]: rows are the truth, columns the predictions."""
    cm = ConfusionMatrix.from_predictions(y_true, y_pred, pos_label, sample_weight=sample_weight)
    return cm.to_array()


def accuracy_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    pos_label: Label = None,
    sample_weight: ArrayLike | None = None,
) -> float:
    """(TP + TN) / total. It is the same whichever class is positive."""
    return _either_way(y_true, y_pred, pos_label, sample_weight).accuracy


def matthews_corrcoef(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    pos_label: Label = None,
    sample_weight: ArrayLike | None = None,
    zero_division: ZeroDivision = math.nan,
) -> float:
    """The correlation of truth and prediction. It is the same whichever class is positive."""
    cm = _either_way(y_true, y_pred, pos_label, sample_weight)
    return defined(cm, "mcc", None, zero_division)


def precision_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    pos_label: Label = None,
    average: str | None = "binary",
    labels: Iterable[Label] | None = None,
    sample_weight: ArrayLike | None = None,
    zero_division: ZeroDivision = math.nan,
) -> Any:
    """TP / (TP + FP)."""
    counts = _counted(y_true, y_pred, pos_label, average, labels, sample_weight)
    return _score(counts, "precision", average, zero_division)


def recall_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    pos_label: Label = None,
    average: str | None = "binary",
    labels: Iterable[Label] | None = None,
    sample_weight: ArrayLike | None = None,
    zero_division: ZeroDivision = math.nan,
) -> Any:
    """TP / (TP + FN)."""
    counts = _counted(y_true, y_pred, pos_label, average, labels, sample_weight)
    return _score(counts, "recall", average, zero_division)


def f1_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    pos_label: Label = None,
    average: str | None = "binary",
    labels: Iterable[Label] | None = None,
    sample_weight: ArrayLike | None = None,
    zero_division: ZeroDivision = math.nan,
) -> Any:
    """2TP / (2TP + FP + FN)."""
    counts = _counted(y_true, y_pred, pos_label, average, labels, sample_weight)
    return _score(counts, "f1", average, zero_division)


def fbeta_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    beta: float,
    pos_label: Label = None,
    average: str | None = "binary",
    labels: Iterable[Label] | None = None,
    sample_weight: ArrayLike | None = None,
    zero_division: ZeroDivision = math.nan,
) -> Any:
    """(1 + β²)TP / ((1 + β²)TP + β²FN + FP)."""
    counts = _counted(y_true, y_pred, pos_label, average, labels, sample_weight)
    return _score(counts, "fbeta", average, zero_division, beta)


def roc_auc_score(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Label = None,
    sample_weight: ArrayLike | None = None,
) -> float:
    """The area under the ROC curve."""
    return sweep(y_true, y_score, pos_label, sample_weight=sample_weight).roc_auc


def average_precision_score(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Label = None,
    sample_weight: ArrayLike | None = None,
) -> float:
    """The area under the steps of the precision–recall curve."""
    return sweep(y_true, y_score, pos_label, sample_weight=sample_weight).average_precision


def _either_way(
    y_true: ArrayLike, y_pred: ArrayLike, pos_label: Label, weights: ArrayLike | None
) -> ConfusionMatrix:
    if weights is None:
        return ConfusionMatrix(**count_outcomes(y_true, y_pred, pos_label, either=True))
    return WeightedMatrix(**weigh_outcomes(y_true, y_pred, pos_label, weights, either=True))


def _counted(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    pos_label: Label,
    average: str | None,
    labels: Iterable[Label] | None,
    weights: ArrayLike | None,
) -> ConfusionMatrix | MulticlassMatrix:
    is_binary = isinstance(average, str) and average == "binary"
    if is_binary and labels is None:
        return ConfusionMatrix.from_predictions(y_true, y_pred, pos_label, sample_weight=weights)
    if not is_binary and pos_label is None:
        return MulticlassMatrix.from_predictions(y_true, y_pred, labels, sample_weight=weights)
    raise ValueError(
        _(
            "For one class against the other, pass pos_label= alone. For all the classes, "
            "pass average=, with labels= if you wish, and no pos_label."
        )
    )


def _score(
    counts: ConfusionMatrix | MulticlassMatrix,
    metric: str,
    average: str | None,
    zero_division: ZeroDivision,
    beta: float | None = None,
) -> float | Array:
    if isinstance(counts, ConfusionMatrix):
        return defined(counts, metric, beta, zero_division)
    if average is None:
        return np.array([defined(counts[x], metric, beta, zero_division, x) for x in counts])
    return counts.average(metric, average, beta=beta, zero_division=zero_division)
