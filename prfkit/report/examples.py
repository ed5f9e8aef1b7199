"""A file's rows as yes/no examples, with scores that are higher for likelier positives."""

import warnings
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..confusion import ConfusionMatrix
from ..counts import CELLS
from ..curves import Sweep, sweep
from ..files import FilePredictions
from ..files.options import option
from ..inputs import Array
from ..text import _

MOST_REPEATED = 2_000_000  # beyond this many examples, counts are kept as weights


@dataclass(frozen=True, kw_only=True, eq=False)
class Examples:
    is_positive: Array
    is_flagged: Array | None = None
    scores: Array | None = None
    other_flags: Array | None = None  # of the model in the `against` column
    other_scores: Array | None = None
    groups: Array | None = None
    weights: Array | None = None
    weights_are_counts: bool = False

    def weighed(self, data: FilePredictions) -> "Examples":
        """These examples, each as often or as heavily as the file says."""
        amounts = data.weight if data.count is None else data.count
        if amounts is None:
            return self
        if not amounts.any():
            role = "weight" if data.count is None else "count"
            raise ValueError(
                _("Every value is 0 in the column named with {option}.", option=option(role))
            )
        if data.count is None or amounts.sum() > MOST_REPEATED:
            return replace(self, weights=amounts, weights_are_counts=data.count is not None)
        repeated: dict[str, Any] = {
            name: column.repeat(amounts.astype(np.intp))
            for name, column in vars(self).items()
            if isinstance(column, np.ndarray)
        }
        return replace(self, **repeated)

    def flipped(self) -> tuple["Examples", str]:
        """Both models' scores in the opposite order, and the formula that did it."""
        columns = {"scores": self.scores, "other_scores": self.other_scores}
        given = {name: scores for name, scores in columns.items() if scores is not None}
        is_exact = all(map(_has_complement, given.values()))
        turned: dict[str, Any] = {x: complement(s) if is_exact else 0 - s for x, s in given.items()}
        return replace(self, **turned), "1 − s" if is_exact else "−s"

    def cut_at(self, threshold: float) -> "Examples":
        """With the predictions that this threshold makes, for each model that has scores."""
        columns = {"is_flagged": self.scores, "other_flags": self.other_scores}
        cut: dict[str, Any] = {x: s >= threshold for x, s in columns.items() if s is not None}
        return replace(self, **cut)

    def curve(self) -> Sweep:
        assert self.scores is not None
        return sweep(self.is_positive, self.scores, sample_weight=self.weights)

    def matrix(self) -> ConfusionMatrix:
        assert self.is_flagged is not None
        columns = self.is_positive, self.is_flagged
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
    return bool(scores.min() >= 0 and scores.max() <= 1)
