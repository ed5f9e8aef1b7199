"""Lists, arrays and Series of labels, scores and weights, as arrays whose rows belong together."""

import math
from itertools import combinations
from numbers import Number
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..labels import Array, Label, Mask, positives, reject_first, reject_missing
from ..text import Phrase, _
from .arguments import as_float, require_number, warn


def paired(**given: Any) -> list[Array]:
    """One-dimensional arrays whose rows belong together. A message names each by its keyword."""
    columns = {name: column_of(values, name) for name, values in given.items()}
    require_paired(given, columns)
    return list(columns.values())


def require_paired(given: dict[str, Any], columns: dict[str, Any]) -> None:
    for first, name in combinations(given, 2):
        if not len(columns[first]) == len(columns[name]) > 0:
            raise ValueError(
                _(
                    "{first} has {sizes[0]} values and {name} has {sizes[1]}. "
                    "Pass one of each for every example, and at least one example.",
                    first=first,
                    name=name,
                    sizes=(len(columns[first]), len(columns[name])),
                )
            )
        left: Any = getattr(given[first], "index", None)
        right: Any = getattr(given[name], "index", None)
        are_series = hasattr(left, "equals") and hasattr(right, "equals")
        if are_series and not left.equals(right) and set(left) == set(right):
            raise ValueError(
                _(
                    "{first} and {name} have the same index in a different order. To pair them by "
                    "index, pass {name}.loc[{first}.index]; by position, {name}.to_numpy().",
                    first=first,
                    name=name,
                )
            )


def column_of(values: Any, name: str) -> Array:
    if values is None:
        raise ValueError(
            _(
                "{name} is None. If it comes from pk.read_predictions, that column was not found: "
                'name it there, as in pred="…" or score="…".',
                name=name,
            )
        )
    if hasattr(values, "mask") and hasattr(values, "filled"):  # asarray would drop a NumPy mask
        reject_missing(np.where(values.mask, np.nan, 0.0).ravel(), name)
    try:
        array = np.asarray(values)
    except ValueError:  # rows of unequal length
        array = np.asarray(None)
    if array.dtype.kind in "US" and not isinstance(values, np.ndarray):
        array = np.asarray(values, dtype=object)  # NumPy would turn 1 and NaN into text
    if array.ndim == 2 and array.shape[1] == 1:
        return array[:, 0]
    if array.ndim == 2 and array.shape[1] == 2:
        raise ValueError(
            _(
                "{name} has two columns, as predict_proba gives. "
                "Pass the positive class's column alone, usually {name}[:, 1].",
                name=name,
            )
        )
    if array.ndim != 1:
        raise ValueError(
            _(
                "{name} must be a list, array or Series with one value for each example, "
                "but it is a {kind} of shape {shape}.",
                name=name,
                kind=type(values).__name__,
                shape=array.shape,
            )
        )
    return array


def weighted(sample_weight: ArrayLike | None, **given: Any) -> tuple[Array | None, list[Array]]:
    """The weights, if any, and the paired columns. Rows of weight 0 are left out."""
    if sample_weight is None:
        return None, paired(**given)
    *columns, weights = paired(**given, sample_weight=sample_weight)
    weights = require_numbers(weights, "sample_weight").astype(float, copy=False)
    is_wrong = (weights < 0) | (weights > 1e100)  # any larger, and their products overflow
    reject_first(is_wrong, weights, "sample_weight", Phrase("A weight must be from 0 to 1e100."))
    if not weights.any():
        raise ValueError(_("Every sample_weight is 0. Give some examples a weight above 0."))
    if weights.all():
        return weights, columns
    for name, column in zip(given, columns, strict=True):
        reject_missing(column, name)  # while the positions are still the user's
    return weights[weights > 0], [column[weights > 0] for column in columns]


def scored(
    y_true: ArrayLike, y_score: ArrayLike, pos_label: Label = None, name: str = "y_score"
) -> tuple[Mask, Array]:
    """Which examples are positive, and their scores as numbers."""
    truth, scores = paired(y_true=y_true, **{name: y_score})
    (is_positive,) = positives({"y_true": truth}, pos_label)
    scores = require_numbers(scores, name)
    if all(((part == 0) | (part == 1)).all() for part in (scores[:100], scores)):
        warn(
            _(
                "{name} holds only 0 and 1, which look like predicted labels. A curve needs "
                "scores, such as model.predict_proba(X)[:, 1].",
                name=name,
            )
        )
    return is_positive, scores.astype(np.uint8) if scores.dtype.kind == "b" else scores


def checked_probabilities(
    y_true: ArrayLike, y_prob: ArrayLike, pos_label: Label, sample_weight: ArrayLike | None
) -> tuple[Mask, Array, Array | None]:
    """Which examples are positive, their probabilities as floats, and their weights."""
    chances = require_numbers(column_of(y_prob, "y_prob"), "y_prob")
    rule = Phrase("A probability must be from 0 to 1, as from model.predict_proba(X)[:, 1].")
    reject_first((chances < 0) | (chances > 1), chances, "y_prob", rule)
    weights, (truth, chances) = weighted(sample_weight, y_true=y_true, y_prob=y_prob)
    is_positive, chances = scored(truth, chances, pos_label, "y_prob")
    return is_positive, chances if chances.dtype.kind == "f" else chances.astype(float), weights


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


def require_numbers(column: Array, name: str) -> Array:
    reject_missing(column, name)
    if column.dtype.kind in "biuf":
        return column
    values = column.tolist()
    is_wrong = [not isinstance(x, Number | np.bool_) or isinstance(x, complex) for x in values]
    reject_first(np.array(is_wrong), column, name, Phrase("Its values must be numbers."))
    numbers = np.array(values)
    return numbers if numbers.dtype.kind in "biuf" else np.array([*map(as_float, values)])
