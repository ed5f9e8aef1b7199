"""One model's answers on a file's rows, with scores that are higher for likelier positives."""

import warnings
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np

from ..confusion import ConfusionMatrix
from ..counts import CELLS
from ..curves import Sweep, sweep
from ..files import FilePredictions
from ..files.numbers import ALMOST_ONE
from ..files.options import option
from ..inputs import Array, in_order
from ..text import _
from ..units import UnitMatrix

MOST_REPEATED = 2_000_000  # beyond this many examples, counts are kept as weights
Origin = Literal["default", "given", "borrowed"]  # borrowed from a model on another scale


@dataclass(frozen=True, kw_only=True, eq=False)
class Examples:
    name: str  # of the model's column
    has_many_classes: bool = False  # then all are positive, and flagged where the model is right
    is_positive: Array
    is_flagged: Array | None = None
    scores: Array | None = None
    refused: Array | None = None
    groups: Array | None = None
    units: Array | None = None
    places: Array | None = None  # of each example among the file's rows
    weights: Array | None = None
    weights_are_counts: bool = False
    threshold: float | None = None  # None where the flags are the file's own
    threshold_is: Origin = "default"
    flip: str | None = None  # the formula that turned the scores round

    def take(self, chosen: Array) -> "Examples":
        arrays = {name: x for name, x in vars(self).items() if isinstance(x, np.ndarray)}
        taken: dict[str, Any] = {name: x[chosen] for name, x in arrays.items()}
        return replace(self, **taken)

    def weighed(self, data: FilePredictions) -> "Examples":
        """These examples, each as often or as heavily as the file says."""
        amounts = data.weight if data.count is None else data.count
        if amounts is None:
            return self
        if not (amounts if self.refused is None else amounts[~self.refused]).any():
            role = "weight" if data.count is None else "count"
            raise ValueError(
                _("Every value is 0 in the column named with {option}.", option=option(role))
            )
        if data.count is None or amounts.sum() > MOST_REPEATED:
            return replace(self, weights=amounts, weights_are_counts=data.count is not None)
        return self.take(np.arange(len(amounts)).repeat(amounts.astype(np.intp)))

    def flipped(self) -> "Examples":
        assert self.scores is not None
        if _has_complement(self.scores):
            return replace(self, scores=complement(self.scores), flip="1 − s")
        return replace(self, scores=0 - self.scores, flip="−s")

    def cut_at(self, threshold: float | None, origin: Origin = "given") -> "Examples":
        """With the predictions that this threshold makes, or else the middle of 0 and 1."""
        assert self.scores is not None
        if threshold is None:
            threshold, origin = -0.5 if self.flip == "−s" else 0.5, "default"
        is_flagged = self.scores >= float(threshold)
        return replace(self, is_flagged=is_flagged, threshold=float(threshold), threshold_is=origin)

    @property
    def has_refusals(self) -> bool:
        return self.refused is not None and bool(self.refused.any())

    @cached_property
    def answered(self) -> "Examples":
        return self if self.refused is None else self.take(~self.refused)

    def by_group(self) -> dict[str, "Examples"]:
        members: dict[str, list[int]] = {}
        for place, name in enumerate([] if self.groups is None else self.groups.tolist()):
            if self.weights is None or self.weights[place]:
                members.setdefault(name, []).append(place)
        return {str(name): self.take(np.array(members[str(name)])) for name in in_order([*members])}

    @cached_property
    def strict(self) -> "Examples":
        """With each refusal as a wrong answer, which has no score."""
        if self.refused is None or not self.has_refusals:
            return self
        flags = self.is_flagged
        flags = None if flags is None else np.where(self.refused, ~self.is_positive, flags)
        return replace(self, is_flagged=flags, scores=None)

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
        return self.whole(ConfusionMatrix.from_predictions(*columns, sample_weight=self.weights))

    def whole(self, cm: ConfusionMatrix) -> ConfusionMatrix:
        """Sums of counts are counts, and so have intervals."""
        if not self.weights_are_counts:
            return cm
        return ConfusionMatrix(**{cell: round(getattr(cm, cell)) for cell in CELLS})


def quietly() -> AbstractContextManager[object]:
    """Hold back prfkit's warnings, which a report gives in its own words."""
    return warnings.catch_warnings(action="ignore", category=UserWarning)


def complement(probabilities: Array) -> Array:
    """1 − p as it would be written: 0.31, and not 0.31000000000000005."""
    return np.round(1 - probabilities, 15)


def _has_complement(scores: Array) -> bool:
    """Probabilities do, unless they are so small that 1 − p would tie them."""
    return are_probabilities(scores) and (
        len(np.unique(complement(scores))) == len(np.unique(scores))
    )


def are_probabilities(scores: Array) -> bool:
    return bool(scores.min() >= 1 - ALMOST_ONE and scores.max() <= ALMOST_ONE)
