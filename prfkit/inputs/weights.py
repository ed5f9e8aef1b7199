"""Sample weights: how much each row counts."""

from typing import NoReturn

from numpy.typing import ArrayLike

from ..arithmetic import Array
from ..text import Phrase, _
from .columns import paired, reject_first, reject_missing, require_numbers


def weighted(
    y_true: ArrayLike, sample_weight: ArrayLike | None, **others: ArrayLike
) -> tuple[Array | None, list[Array]]:
    """The weights, if any, and y_true with the other columns. Rows of weight 0 are left out."""
    columns: dict[str, Array] = {}
    for name, other in others.items():
        columns["y_true"], columns[name] = paired(y_true, other, name)
    if sample_weight is None:
        return None, list(columns.values())
    weights = paired(y_true, sample_weight, "sample_weight")[1]
    weights = require_numbers(weights, "sample_weight").astype(float, copy=False)
    is_wrong = (weights < 0) | (weights > 1e100)  # any larger, and their products overflow
    reject_first(is_wrong, weights, "sample_weight", Phrase("A weight must be from 0 to 1e100."))
    if not weights.any():
        raise ValueError(_("Every sample_weight is 0. Give some examples a weight above 0."))
    if weights.all():
        return weights, list(columns.values())
    for name, column in columns.items():
        reject_missing(column, name)  # while the positions are still the user's
    return weights[weights > 0], [column[weights > 0] for column in columns.values()]


def refuse_interval() -> NoReturn:
    raise ValueError(
        _(
            "Weighted or expected counts give no interval: its width depends on how many examples "
            "were really seen, and these counts do not say. Ask the unweighted counts for one."
        )
    )
