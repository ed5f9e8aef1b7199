"""Thin functions under scikit-learn's names. Unlike there, 0/0 is nan unless you say otherwise."""

import math
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .confusion import ConfusionMatrix
from .counts import value_of
from .curves import sweep
from .labels import Label, count_outcomes
from .scores import warn
from .text import _

ZeroDivision = float | Literal["warn"]


def confusion_matrix(
    y_true: ArrayLike, y_pred: ArrayLike, *, pos_label: Label = None
) -> NDArray[np.int64]:
    """[[TN, FP], [FN, TP]]: rows are the truth, columns the predictions."""
    return ConfusionMatrix.from_predictions(y_true, y_pred, pos_label).to_array()


def accuracy_score(y_true: ArrayLike, y_pred: ArrayLike, *, pos_label: Label = None) -> float:
    """(TP + TN) / total. It is the same whichever class is positive."""
    return ConfusionMatrix(**count_outcomes(y_true, y_pred, pos_label, either=True)).accuracy


def matthews_corrcoef(y_true: ArrayLike, y_pred: ArrayLike, *, pos_label: Label = None) -> float:
    """The correlation of truth and prediction. It is the same whichever class is positive."""
    return ConfusionMatrix(**count_outcomes(y_true, y_pred, pos_label, either=True)).mcc


def precision_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    pos_label: Label = None,
    zero_division: ZeroDivision = math.nan,
) -> float:
    """TP / (TP + FP)."""
    return _score("precision", y_true, y_pred, pos_label, zero_division)


def recall_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    pos_label: Label = None,
    zero_division: ZeroDivision = math.nan,
) -> float:
    """TP / (TP + FN)."""
    return _score("recall", y_true, y_pred, pos_label, zero_division)


def f1_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    pos_label: Label = None,
    zero_division: ZeroDivision = math.nan,
) -> float:
    """2TP / (2TP + FP + FN)."""
    return _score("f1", y_true, y_pred, pos_label, zero_division)


def fbeta_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    beta: float,
    pos_label: Label = None,
    zero_division: ZeroDivision = math.nan,
) -> float:
    """(1 + β²)TP / ((1 + β²)TP + β²FN + FP)."""
    return _score("fbeta", y_true, y_pred, pos_label, zero_division, beta)


def roc_auc_score(y_true: ArrayLike, y_score: ArrayLike, *, pos_label: Label = None) -> float:
    """The area under the ROC curve."""
    return sweep(y_true, y_score, pos_label).roc_auc


def average_precision_score(
    y_true: ArrayLike, y_score: ArrayLike, *, pos_label: Label = None
) -> float:
    """The area under the steps of the precision–recall curve."""
    return sweep(y_true, y_score, pos_label).average_precision


def _score(
    metric: str,
    y_true: ArrayLike,
    y_pred: ArrayLike,
    pos_label: Label,
    zero_division: ZeroDivision,
    beta: float | None = None,
) -> float:
    if zero_division not in (0, 1, "warn") and zero_division == zero_division:
        raise ValueError(
            _("zero_division is {value!r}. Pass 0, 1, nan or 'warn'.", value=zero_division)
        )
    cm = ConfusionMatrix.from_predictions(y_true, y_pred, pos_label)
    value: float = value_of(cm, metric, beta)
    if not math.isnan(value):
        return value
    if zero_division == "warn":
        warn(cm.explain(metric, beta=beta).reason())
        return 0.0
    return float(zero_division)
