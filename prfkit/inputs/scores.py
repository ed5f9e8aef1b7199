"""Checked scores, and the one rule that compares them with a threshold."""

import math
from numbers import Number
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..arithmetic import Array, Mask
from ..text import Phrase, _
from .columns import paired, reject_first, reject_missing
from .labels import Label, positives
from .numbers import as_float, require_number
from .warning import warn


def scored(
    y_true: ArrayLike, y_score: ArrayLike, pos_label: Label = None, name: str = "y_score"
) -> tuple[Mask, Array]:
    """Which examples are positive, and their scores as numbers."""
    truth, scores = paired(y_true, y_score, name)
    (is_positive,) = positives({"y_true": truth}, pos_label)
    scores = require_numbers(scores, name)
    if _only_zeros_and_ones(scores[:100]) and _only_zeros_and_ones(scores):
        warn(
            _(
                "{name} holds only 0 and 1, which look like predicted labels. A curve needs "
                "scores, such as model.predict_proba(X)[:, 1].",
                name=name,
            )
        )
    return is_positive, scores.astype(np.uint8) if scores.dtype.kind == "b" else scores


def require_numbers(column: Array, name: str) -> Array:
    reject_missing(column, name)
    if column.dtype.kind in "biuf":
        return column
    values = column.tolist()
    is_wrong = [not isinstance(x, Number | np.bool_) or isinstance(x, complex) for x in values]
    reject_first(np.array(is_wrong), column, name, Phrase("Its values must be numbers."))
    numbers = np.array(values)
    return numbers if numbers.dtype.kind in "biuf" else np.array([*map(as_float, values)])


def cutoff(threshold: float, dtype: np.dtype[Any]) -> Any:
    """The value to use in `score >= value`, so that a score written as the threshold is positive.

    float32 stores 0.7 as 0.69999999, which would otherwise miss a threshold of 0.7.
    """
    number = float(require_number(threshold, "threshold"))
    if dtype.kind in "iu":
        if isinstance(threshold, int | np.integer):
            return int(threshold)
        return math.ceil(threshold) if math.isfinite(number) else number
    written = float(str(threshold)) if isinstance(threshold, np.floating) else number
    with np.errstate(over="ignore"):
        stored = dtype.type(written)
    forms = [written, number] + ([float(stored)] if float(str(stored)) == written else [])
    return np.float64(min(forms))


def _only_zeros_and_ones(scores: Array) -> bool:
    return bool(((scores == 0) | (scores == 1)).all())
