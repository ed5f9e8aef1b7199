"""Scores that claim to be probabilities."""

from numpy.typing import ArrayLike

from ..arithmetic import Array, Mask
from ..text import Phrase
from .columns import paired, reject_first
from .labels import Label
from .scores import require_numbers, scored
from .weights import weighted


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
