"""Lists, arrays and Series, as one-dimensional arrays whose rows belong together."""

from numbers import Number
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..arithmetic import Array, Mask
from ..text import Phrase, _
from .arguments import as_float


def paired(
    y_true: ArrayLike, other: ArrayLike, name: str, first: str = "y_true"
) -> tuple[Array, Array]:
    """Two one-dimensional arrays whose rows belong together."""
    truth, values = column_of(y_true, first), column_of(other, name)
    if len(truth) != len(values) or len(truth) == 0:
        raise ValueError(
            _(
                "y_true has {first} values and {name} has {second}. "
                "Pass one of each for every example, and at least one example.",
                first=len(truth),
                name=name,
                second=len(values),
            )
        )
    if _same_rows_reordered(y_true, other):
        raise ValueError(
            _(
                "{first} and {name} have the same index in a different order. To pair them by "
                "index, pass {name}.loc[{first}.index]; by position, {name}.to_numpy().",
                first=first,
                name=name,
            )
        )
    return truth, values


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


def reject_missing(values: Array, name: str) -> None:
    if values.dtype.kind in "fmM":
        missing = np.isnan(values)
    elif values.dtype.kind in "OT":
        missing = np.array([is_missing(value) for value in values.tolist()])
    else:
        return
    if missing.any():
        raise ValueError(
            _(
                "{name} has a missing value at position {position} (counting from 0). "
                "Fill it in, or remove that example from both arrays.",
                name=name,
                position=int(missing.argmax()),
            )
        )


def reject_first(is_wrong: Mask, column: Array, name: str, rule: Phrase) -> None:
    if is_wrong.any():
        position = int(is_wrong.argmax())
        raise ValueError(
            _(
                "{name} has {value!r} at position {position} (counting from 0). {rule}",
                name=name,
                value=column.item(position),
                position=position,
                rule=rule,
            )
        )


def is_missing(value: object) -> bool:
    if value is None or type(value).__name__ in ("NAType", "NaTType"):
        return True
    return (value != value) is True or (isinstance(value, np.floating) and bool(np.isnan(value)))


def _same_rows_reordered(first: object, second: object) -> bool:
    left: Any = getattr(first, "index", None)
    right: Any = getattr(second, "index", None)
    if not (hasattr(left, "isin") and hasattr(right, "isin")) or left.equals(right):
        return False
    return bool(left.nlevels == right.nlevels and left.isin(right).all() and right.isin(left).all())


def require_numbers(column: Array, name: str) -> Array:
    reject_missing(column, name)
    if column.dtype.kind in "biuf":
        return column
    values = column.tolist()
    is_wrong = [not isinstance(x, Number | np.bool_) or isinstance(x, complex) for x in values]
    reject_first(np.array(is_wrong), column, name, Phrase("Its values must be numbers."))
    numbers = np.array(values)
    return numbers if numbers.dtype.kind in "biuf" else np.array([*map(as_float, values)])
