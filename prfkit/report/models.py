"""One model's answers on a file's rows, with scores that are higher for likelier positives."""

import csv
import io
import warnings
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from ..confusion import ConfusionMatrix
from ..counts import CELLS
from ..curves import Sweep, sweep
from ..files import FilePredictions
from ..files.cells import ALMOST_ONE, Meaning
from ..files.tables import option, stop
from ..inputs import Array, in_order
from ..text.writing import as_cell
from ..units import UnitMatrix

MOST_REPEATED = 2_000_000  # beyond this many examples, counts are kept as weights


@dataclass(frozen=True, kw_only=True, eq=False)
class Model:
    """With many classes, every example is positive, and is flagged where the model is right."""

    name: str  # of its column
    is_positive: Array
    is_flagged: Array | None
    scores: Array | None
    refused: Array | None
    groups: Array | None
    units: Array | None
    places: Array  # of each example among the file's rows
    weights: Array | None = None
    weights_are_counts: bool = False
    threshold: float | None = None  # None where the flags are the file's own
    threshold_suits: bool = True
    flip: str | None = None  # the formula that turned the scores round

    def take(self, chosen: Array) -> "Model":
        taken: dict[str, Any] = {
            name: x[chosen] for name, x in vars(self).items() if isinstance(x, np.ndarray)
        }
        return replace(self, **taken)

    def flipped(self) -> "Model":
        """Probabilities become 1 − s, unless they are so small that this would tie them."""
        assert self.scores is not None
        others = complement(self.scores)
        if are_probabilities(self.scores) and len(set(others)) == len(set(self.scores)):
            return replace(self, scores=others, flip="1 − s")
        return replace(self, scores=0 - self.scores, flip="−s")

    def cut_at(self, threshold: float | None, *, is_meant: bool = True) -> "Model":
        """With the predictions that this threshold makes, or else the middle of 0 and 1."""
        assert self.scores is not None
        if threshold is None:
            threshold, is_meant = -0.5 if self.flip == "−s" else 0.5, are_probabilities(self.scores)
        flags = self.scores >= float(threshold)
        suits = is_meant and bool(flags.any() and not flags.all())
        return replace(self, is_flagged=flags, threshold=float(threshold), threshold_suits=suits)

    @cached_property
    def answered(self) -> "Model":
        return self if self.refused is None else self.take(~self.refused)

    @cached_property
    def strict(self) -> "Model":
        """With each refusal as a wrong answer, which has no score."""
        if self.refused is None or not self.refused.any():
            return self
        flags = self.is_flagged
        flags = None if flags is None else np.where(self.refused, ~self.is_positive, flags)
        return replace(self, is_flagged=flags, scores=None)

    @cached_property
    def by_group(self) -> dict[str, "Model"]:
        members = {} if self.groups is None else pd.Series(self.places).groupby(self.groups).indices
        groups = {str(name): self.take(members[name]) for name in in_order([*members])}
        return {name: x for name, x in groups.items() if x.weights is None or x.weights.any()}

    @cached_property
    def curve(self) -> Sweep | None:
        if self.scores is None:
            return None
        with quietly():
            return sweep(self.is_positive, self.scores, sample_weight=self.weights)

    @cached_property
    def matrix(self) -> ConfusionMatrix:
        assert self.is_flagged is not None
        columns = self.is_positive, self.is_flagged
        if self.units is not None:
            return UnitMatrix.of(*columns, self.units)
        cm = ConfusionMatrix.from_predictions(*columns, sample_weight=self.weights)
        if self.weights_are_counts:  # sums of counts are counts, and so have intervals
            return ConfusionMatrix(**{cell: round(getattr(cm, cell)) for cell in CELLS})
        return cm


def models_of(data: FilePredictions, positive: Meaning | None) -> list[Model]:
    """The file's own model and then its rivals. With no `positive`, each class is judged."""

    def flags_of(labels: Array) -> Array:
        return np.asarray(labels == (data.y_true if positive is None else positive), dtype=bool)

    flags, scores = None if data.y_pred is None else flags_of(data.y_pred), data.y_score
    if data.confidence is not None and flags is not None and len(data.labels) <= 2:
        scores = np.where(flags, data.confidence, complement(data.confidence))
    first = Model(
        name=data.columns.get("pred") or data.columns["score"],
        is_positive=flags_of(data.y_true),
        is_flagged=flags,
        scores=None if positive is None else scores,
        refused=data.refused,
        groups=data.group,
        units=data.unit,
        places=np.arange(len(data.y_true)),
    )
    models = [first]
    for name, values, is_score, refused in data.rivals:
        flags, scores = (None, values) if is_score else (flags_of(values), None)
        models.append(replace(first, name=name, is_flagged=flags, scores=scores, refused=refused))
    amounts = data.weight if data.count is None else data.count
    if amounts is None:
        return models
    if not amounts[first.answered.places].any():
        role = option("weight" if data.count is None else "count")
        raise stop("Every value is 0 in the column named with {option}.", option=role)
    if data.count is None or amounts.sum() > MOST_REPEATED:
        return [replace(x, weights=amounts, weights_are_counts=data.weight is None) for x in models]
    return [model.take(first.places.repeat(amounts.astype(np.intp))) for model in models]


def mistakes_of(model: Model, data: FilePredictions) -> str:
    """The rows that were wrong, whole, as CSV. The most confident come first."""
    is_wrong = np.asarray(model.is_flagged != model.is_positive)
    wrong = model.take(is_wrong if model.weights is None else is_wrong & (model.weights > 0))
    sureness = 0 * wrong.places if data.confidence is None else data.confidence[wrong.places]
    if wrong.scores is not None:
        edge = 0.5 if model.threshold is None else np.nan_to_num(model.threshold)
        sureness = (wrong.scores - edge) * np.where(wrong.is_positive, -1, 1)
    places = pd.unique(wrong.places[np.argsort(-sureness, kind="stable")])
    rows = [("source_row", [x.name for x in data.table.columns]), *data.table.rows(places)]
    text = io.StringIO()
    csv.writer(text).writerows([*map(as_cell, cells), number] for number, cells in rows)
    return "\ufeff" + text.getvalue()  # without which Excel garbles all but ASCII


def quietly() -> AbstractContextManager[object]:
    """Hold back prfkit's warnings, which a report gives in its own words."""
    return warnings.catch_warnings(action="ignore", category=UserWarning)


def complement(probabilities: Array) -> Array:
    """1 − p as it would be written: 0.31, and not 0.31000000000000005."""
    return np.round(1 - probabilities, 15)


def are_probabilities(scores: Array) -> bool:
    return bool(scores.min() >= 1 - ALMOST_ONE and scores.max() <= ALMOST_ONE)
