"""Can the probabilities be trusted? Of the examples given 70%, about 70% should be positive."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .inputs import checked_probabilities, require_choice, require_level, require_whole
from .intervals import refuse_interval, wilson
from .labels import Array, Label
from .text import _
from .text.names import count, number, with_interval
from .text.tables import ShownAsTable, Table, interval_note


def brier_score_loss(
    y_true: ArrayLike,
    y_prob: ArrayLike,
    *,
    pos_label: Label = None,
    sample_weight: ArrayLike | None = None,
) -> float:
    """The mean squared gap between the probability and what happened. 0 is perfect.

    >>> brier_score_loss([1, 0], [0.5, 0.5])
    0.25
    """
    is_positive, chances, weights = checked_probabilities(y_true, y_prob, pos_label, sample_weight)
    return float(np.average((chances.astype(float) - is_positive) ** 2, weights=weights))


def log_loss(
    y_true: ArrayLike,
    y_prob: ArrayLike,
    *,
    pos_label: Label = None,
    sample_weight: ArrayLike | None = None,
) -> float:
    """The mean of −log(the probability given to what happened). 0 is perfect.

    >>> round(log_loss([1, 0], [0.5, 0.5]), 3)
    0.693
    """
    is_positive, chances, weights = checked_probabilities(y_true, y_prob, pos_label, sample_weight)
    given = np.where(is_positive, chances, 1 - chances.astype(float))
    # As in scikit-learn, a probability of 0 costs about 36 and not infinity: it may be rounding.
    least = float(np.finfo(chances.dtype).eps)
    return float(np.average(-np.log(np.maximum(given, least)), weights=weights))


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Calibration(ShownAsTable):
    """One entry for each bin that is not empty, lowest first."""

    predicted: Array  # the mean probability
    observed: Array  # the share that is positive
    counts: Array
    edges: Array  # a (low, high) for each bin
    is_weighted: bool

    def intervals(self, level: float = 0.95) -> Array:
        """A (low, high) for each observed share."""
        level = require_level(level)
        if self.is_weighted:
            refuse_interval()
        bins = zip(self.observed.tolist(), self.counts.tolist(), strict=True)
        return np.array([wilson(round(share * size), size, level) for share, size in bins])

    def table(self, level: float = 0.95) -> Table:
        if self.is_weighted:
            shares, note = map(number, self.observed), _("Weighted counts give no interval.")
        else:
            shares = map(with_interval, self.observed, self.intervals(level))
            note = interval_note(level)
        bins = (
            _("{low} to {high}", low=number(low), high=number(high)) for low, high in self.edges
        )
        columns = bins, map(count, self.counts.tolist()), map(number, self.predicted), shares
        head = [_("Probability"), _("Examples"), _("Mean probability"), _("Share that is positive")]
        return Table(head, list(zip(*columns, strict=True)), [note])

    def __repr__(self) -> str:
        return f"<Calibration: {len(self.counts)} bins>"


def calibration_table(
    y_true: ArrayLike,
    y_prob: ArrayLike,
    bins: int = 10,
    strategy: str = "uniform",
    pos_label: Label = None,
    *,
    sample_weight: ArrayLike | None = None,
) -> Calibration:
    """Sort the examples into bins of equal width, or with "quantile" of about equal size.

    A probability on an edge belongs to the lower bin.

    >>> c = calibration_table([0, 0, 1, 1], [0.1, 0.3, 0.5, 0.9], bins=2)
    >>> c.predicted.round(2).tolist(), c.observed.round(2).tolist(), c.counts.tolist()
    ([0.3, 0.9], [0.33, 1.0], [3, 1])
    """
    bins = require_whole(bins, "bins", 1, 1000)
    require_choice(strategy, "strategy", ("uniform", "quantile"))
    is_positive, chances, weights = checked_probabilities(y_true, y_prob, pos_label, sample_weight)
    edges = (
        np.arange(bins + 1) / bins if strategy == "uniform" else _quantiles(chances, weights, bins)
    )
    inner_edges = edges[1:-1].astype(chances.dtype)  # so that float32's 0.3 is on the edge
    places = np.searchsorted(inner_edges, chances)
    counts = np.bincount(places, weights)
    used = np.flatnonzero(counts)
    predicted, observed = (
        np.bincount(places, column if weights is None else column * weights)[used] / counts[used]
        for column in (chances, is_positive)
    )
    return Calibration(
        predicted=predicted,
        observed=observed,
        counts=counts[used].astype(np.int64 if weights is None else float),
        edges=np.column_stack([edges[used], edges[used + 1]]).astype(float),
        is_weighted=weights is not None,
    )


def _quantiles(chances: Array, weights: Array | None, bins: int) -> Array:
    """The probabilities found at equal steps from the lowest example to the highest."""
    order = np.argsort(chances)
    sizes = np.ones(len(order)) if weights is None else weights[order]
    starts = sizes.cumsum() - sizes
    last = sizes.sum() - min(sizes.min(), 1)  # so that whole weights equal repeated rows
    steps = np.arange(bins + 1) * last / bins
    edges: Array = chances[order[np.searchsorted(starts, steps, "right") - 1]]
    edges[-1] = chances.max()
    return edges
