"""Sample weights: how much each row counts."""

from typing import NoReturn

from numpy.typing import ArrayLike

from ..arithmetic import Array, cross_table
from ..text import Phrase, _
from .columns import paired, reject_first, reject_missing
from .labels import Label, positives
from .scores import require_numbers


def weighted(y_true: ArrayLike, sample_weight: ArrayLike, **others: ArrayLike) -> tuple[Array, ...]:
    """The checked weights, then y_true and the other columns, without the rows of weight 0."""
    truth, weights = paired(y_true, sample_weight, "sample_weight")
    columns = {"y_true": truth} | {x: paired(y_true, others[x], x)[1] for x in others}
    weights = require_numbers(weights, "sample_weight").astype(float, copy=False)
    is_wrong = (weights < 0) | (weights > 1e100)  # any larger, and their products overflow
    reject_first(is_wrong, weights, "sample_weight", Phrase("A weight must be from 0 to 1e100."))
    if not weights.any():
        raise ValueError(_("Every sample_weight is 0. Give some examples a weight above 0."))
    if weights.all():
        return weights, *columns.values()
    for name, column in columns.items():
        reject_missing(column, name)  # while the positions are still the user's
    return tuple(column[weights > 0] for column in (weights, *columns.values()))


def weigh_outcomes(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    pos_label: Label,
    sample_weight: ArrayLike,
    *,
    either: bool = False,
) -> dict[str, float]:
    """The total weight of TP, FP, FN and TN."""
    weights, truth, said = weighted(y_true, sample_weight, y_pred=y_pred)
    is_positive, is_flagged = positives({"y_true": truth, "y_pred": said}, pos_label, either=either)
    (tn, fp), (fn, tp) = cross_table(is_positive, is_flagged, (2, 2), weights).tolist()
    return {"tp": tp, "fp": fp, "fn": fn, "tn": tn}


def refuse_interval() -> NoReturn:
    raise ValueError(
        _(
            "Weighted or expected counts give no interval: its width depends on how many examples "
            "were really seen, and these counts do not say. Ask the unweighted counts for one."
        )
    )
