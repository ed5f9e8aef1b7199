"""Read the truth and the predictions as the four counts."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..arithmetic import CHUNK, Array, cross_table
from .labels import Label, positives
from .weights import weighted


def count_outcomes(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    pos_label: Label = None,
    sample_weight: ArrayLike | None = None,
    *,
    either: bool = False,
) -> dict[str, Any]:
    """TP, FP, FN and TN. With `either`, it does not matter which label is positive."""
    weights, (truth, said) = weighted(y_true, sample_weight, y_pred=y_pred)
    one_is_positive = pos_label is None or (isinstance(pos_label, int) and pos_label == 1)
    if weights is None and one_is_positive and (counts := _count_zeros_and_ones(truth, said)):
        return counts
    is_positive, is_flagged = positives({"y_true": truth, "y_pred": said}, pos_label, either=either)
    if weights is None:
        return _count_zeros_and_ones(is_positive, is_flagged)
    (tn, fp), (fn, tp) = cross_table(is_positive, is_flagged, (2, 2), weights).tolist()
    return {"tp": tp, "fp": fp, "fn": fn, "tn": tn}


def _count_zeros_and_ones(truth: Array, said: Array) -> dict[str, int]:
    """The usual labels, checked and counted in one read. Any others give no counts."""
    tp = actual = flagged = 0
    for start in range(0, len(truth), CHUNK):
        is_positive, is_flagged = truth[start : start + CHUNK], said[start : start + CHUNK]
        if not (_is_zeros_and_ones(is_positive) and _is_zeros_and_ones(is_flagged)):
            return {}
        is_positive, is_flagged = is_positive == 1, is_flagged == 1
        tp += int(np.count_nonzero(is_positive & is_flagged))
        actual += int(np.count_nonzero(is_positive))
        flagged += int(np.count_nonzero(is_flagged))
    fp, fn = flagged - tp, actual - tp
    return {"tp": tp, "fp": fp, "fn": fn, "tn": len(truth) - tp - fp - fn}


def _is_zeros_and_ones(values: Array) -> bool:
    if values.dtype.kind in "iu":
        return bool(0 <= np.bitwise_or.reduce(values) <= 1)  # any other value sets another bit
    return values.dtype.kind == "b"
