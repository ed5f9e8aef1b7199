"""The checks of arguments that several figures share. Those of matrices are in confusion.py."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

import numpy as np

from ..confusion import named
from ..curves import Sweep
from ..inputs import Array, require_number
from ..text import Phrase, _
from ..text.names import short_and_apart

T = TypeVar("T")
Sweeps = Sweep | Sequence[Sweep] | Mapping[str, Sweep]
Thresholds = float | Sequence[float | None] | Array | None


def require_kind(kind: type[T], call: str) -> Callable[[object], T]:
    """A check that a thing is of this kind, which `call` makes."""

    def check(thing: object) -> T:
        if not isinstance(thing, kind):
            raise ValueError(
                _(
                    "This figure cannot draw {kind}. Pass {call}.",
                    kind=type(thing).__name__,
                    call=call,
                )
            )
        return thing

    return check


def require_sweep(curve: object) -> Sweep:
    if not isinstance(curve, Sweep):
        raise ValueError(
            _(
                "Expected one sweep, but got {kind}. Pass pk.sweep(y_true, y_score).",
                kind=type(curve).__name__,
            )
        )
    return curve


def short_names(found: Mapping[str, T]) -> dict[str, T]:
    """A long name in a legend or on an axis would leave no room for the figure."""
    return dict(zip(short_and_apart(list(found)), found.values(), strict=True))


def named_sweeps(curves: Sweeps) -> dict[str, Sweep]:
    return short_names(named(curves, Phrase("Model {n}"), require_sweep))


def threshold_for_each(threshold: Any, models: int) -> list[float | None]:
    """One threshold for all the models or one for each, as a list. None marks no point."""
    is_list = np.iterable(threshold) and not isinstance(threshold, str | Mapping)
    chosen = list(threshold) if is_list else [threshold] * models
    if len(chosen) != models:
        raise ValueError(_("Pass one threshold, or one for each model."))
    for value in chosen:
        if value is not None:
            require_number(value, "threshold")
    return chosen  # as they came: a float32 is compared as it is written


def require_some(metrics: Sequence[str]) -> Sequence[str]:
    if not metrics:
        raise ValueError(_("There is nothing to show. Pass at least one metric, such as 'recall'."))
    return metrics


def finite_numbers(values: Any, name: str) -> Array:
    try:
        numbers = np.asarray(values, dtype=float)
    except (TypeError, ValueError):
        numbers = np.array([])
    if not numbers.size or not np.isfinite(numbers).all():
        raise ValueError(_("{name} must be a list or array of finite numbers.", name=name))
    return numbers
