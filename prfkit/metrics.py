"""The metrics under scikit-learn's names. Each counts the outcomes, then applies a formula.

0/0 is nan, unless `zero_division` gives a number for it. With more than two classes, `average`
is "macro", "micro", "weighted", or None for a value a class.
"""

from __future__ import annotations  # or `?` spells ArrayLike out over several lines

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .confusion import ConfusionMatrix, ZeroDivision, value_or
from .curves import sweep
from .inputs import require_zero_division, warn, weighted
from .labels import Array, Label, positives, sides_of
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
    """Of all examples, the share that was predicted correctly, whichever class is positive."""
    cm = _count_either_way(y_true, y_pred, pos_label, sample_weight)
    return cm.accuracy  # (TP + TN) / (TP + FP + FN + TN)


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
    """Of the examples predicted positive, the share that really is.

    >>> precision_score([1, 1, 0, 0, 0], [1, 0, 1, 1, 1])  # one of four alarms is right
    0.25
    """
    cm = _count(y_true, y_pred, pos_label, average, labels, sample_weight, zero_division)
    if isinstance(cm, MulticlassMatrix):
        return _over_classes(cm, "precision", average, zero_division)
    precision = cm.precision  # TP / (TP + FP)
    return value_or(cm, "precision", zero_division) if math.isnan(precision) else precision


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
    """Of the actual positives, the share that was found.

    >>> recall_score([1, 1, 0, 0, 0], [1, 0, 1, 1, 1])  # two are positive, and one was found
    0.5
    """
    cm = _count(y_true, y_pred, pos_label, average, labels, sample_weight, zero_division)
    if isinstance(cm, MulticlassMatrix):
        return _over_classes(cm, "recall", average, zero_division)
    recall = cm.recall  # TP / (TP + FN)
    return value_or(cm, "recall", zero_division) if math.isnan(recall) else recall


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
    """The harmonic mean of precision and recall, which is high only if both are.

    >>> f1_score([1, 1, 1], [1, 0, 0])  # precision is 1 and recall 1/3: their plain mean is 2/3
    0.5
    """
    cm = _count(y_true, y_pred, pos_label, average, labels, sample_weight, zero_division)
    if isinstance(cm, MulticlassMatrix):
        return _over_classes(cm, "f1", average, zero_division)
    f1 = cm.f1  # 2 × precision × recall / (precision + recall), or 2TP / (2TP + FN + FP)
    return value_or(cm, "f1", zero_division) if math.isnan(f1) else f1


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
    """Like F1, but leaning to recall if β is above 1, and to precision if it is below.

    >>> round(fbeta_score([1, 1, 1], [1, 0, 0], beta=2), 2)  # precision is 1 and recall 1/3
    0.38
    """
    cm = _count(y_true, y_pred, pos_label, average, labels, sample_weight, zero_division)
    if isinstance(cm, MulticlassMatrix):
        return _over_classes(cm, "fbeta", average, zero_division, beta)
    fbeta = cm.fbeta(beta)  # (1 + β²)TP / ((1 + β²)TP + β²FN + FP)
    return value_or(cm, "fbeta", zero_division, beta) if math.isnan(fbeta) else fbeta


def matthews_corrcoef(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    pos_label: Label = None,
    sample_weight: ArrayLike | None = None,
    zero_division: ZeroDivision = math.nan,
) -> float:
    """The correlation of truth and prediction, whichever class is positive."""
    require_zero_division(zero_division)
    cm = _count_either_way(y_true, y_pred, pos_label, sample_weight)
    mcc = cm.mcc  # (TP × TN − FP × FN) / √((TP + FP)(TP + FN)(TN + FP)(TN + FN))
    return value_or(cm, "mcc", zero_division) if math.isnan(mcc) else mcc


def roc_auc_score(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Label = None,
    sample_weight: ArrayLike | None = None,
) -> float:
    """The area under the ROC curve: how often a positive outscores a negative.

    Pair each positive with each negative. Here 0.9 wins both its pairs, and 0.4 one of its two:

    >>> roc_auc_score([1, 1, 0, 0], [0.9, 0.4, 0.6, 0.1])
    0.75
    """
    curve = sweep(y_true, y_score, pos_label, sample_weight=sample_weight)
    return curve.roc_auc  # (pairs won + pairs tied / 2) / (positives × negatives)


def average_precision_score(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Label = None,
    sample_weight: ArrayLike | None = None,
) -> float:
    """The area under the steps of the precision–recall curve.

    Lower the threshold. Here one positive is found at a precision of 1/1, and the other at 2/4:

    >>> average_precision_score([1, 0, 0, 1], [0.9, 0.6, 0.4, 0.1])
    0.75
    """
    curve = sweep(y_true, y_score, pos_label, sample_weight=sample_weight)
    return curve.average_precision  # the mean of the precisions at which the positives are found


def _count_either_way(
    y_true: ArrayLike, y_pred: ArrayLike, pos_label: Label, weights: ArrayLike | None
) -> ConfusionMatrix:
    weights, (truth, said) = weighted(weights, y_true=y_true, y_pred=y_pred)
    truth, said = positives({"y_true": truth, "y_pred": said}, pos_label, either=True)
    return ConfusionMatrix.from_predictions(truth, said, sample_weight=weights)


def _count(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    pos_label: Label,
    average: str | None,
    labels: Iterable[Label] | None,
    weights: ArrayLike | None,
    zero_division: ZeroDivision,
) -> ConfusionMatrix | MulticlassMatrix:
    """Check the arguments, and count the outcomes."""
    require_zero_division(zero_division)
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


def _over_classes(
    matrix: MulticlassMatrix,
    metric: str,
    average: str | None,
    zero_division: ZeroDivision,
    beta: float | None = None,
) -> float | Array:
    actual = [label for label, cm in matrix.by_class().items() if cm.tp + cm.fn]
    said = [label for label, cm in matrix.by_class().items() if cm.tp + cm.fp]
    if set(actual).isdisjoint(said):
        warn(
            _(
                "The truth and the predictions share no label ({sides}), so every prediction "
                "counts as wrong. Do both name the classes in the same way?",
                sides=sides_of({"y_true": actual, "y_pred": said}),
            )
        )
        if average is not None and zero_division != 1:
            zero_division = 0  # nothing is right, so the average is 0 although some classes are 0/0
    if average is None:
        return np.array([value_or(matrix[x], metric, zero_division, beta, x) for x in matrix])
    return matrix.average(metric, average, beta=beta, zero_division=zero_division)
