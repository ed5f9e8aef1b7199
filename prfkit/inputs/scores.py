"""Scores and probabilities, and the one rule that compares them with a threshold."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..arithmetic import Array, Mask
from ..text import Phrase, _
from .arguments import require_number
from .columns import paired, reject_first, require_numbers
from .labels import Label, positives
from .warning import warn
from .weights import weighted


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


def checked_probabilities(
    y_true: ArrayLike, y_prob: ArrayLike, pos_label: Label, sample_weight: ArrayLike | None
) -> tuple[Mask, Array, Array | None]:
    """Which examples are positive, their probabilities as floats, and their weights."""
    chances = require_numbers(paired(y_true, y_prob, "y_prob")[1], "y_prob")
    rule = Phrase("A probability must be from 0 to 1, as from model.predict_proba(X)[:, 1].")
    reject_first((chances < 0) | (chances > 1), chances, "y_prob", rule)
    weights, (truth, chances) = weighted(y_true, sample_weight, y_prob=y_prob)
    is_positive, chances = scored(truth, chances, pos_label, "y_prob")
    return is_positive, chances if chances.dtype.kind == "f" else chances.astype(float), weights
