"""Boxes round objects in pictures. No box is exactly right, so a match needs a rule."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .arithmetic import ratio
from .inputs import column_of, refusal, require_number, require_numbers
from .inputs.items import by_example, corners
from .labels import Array
from .sets import Matches, Pooled
from .text import _


def iou(a: ArrayLike, b: ArrayLike) -> float:
    """The area in both boxes, over the area in either. A box is (left, top, right, bottom).

    >>> round(iou((0, 0, 10, 10), (2, 2, 12, 12)), 2)
    0.47
    """
    return float(_ious(corners([a], "a"), corners([b], "b"))[0, 0])


def match_boxes(
    truth: Iterable[Any], predicted: Iterable[Any], scores: Iterable[Any], min_iou: float = 0.5
) -> BoxMatches:
    """For each picture, give a list of true boxes, one of predicted boxes, and one of scores.

    >>> match_boxes([[(0, 0, 10, 10)]], [[(1, 0, 11, 10), (0, 0, 9, 9)]], [[0.9, 0.6]])
    <BoxMatches: tp=1, fp=1, fn=0>
    """
    if not 0 < require_number(min_iou, "min_iou") <= 1:
        raise refusal("min_iou", min_iou, _("a number above 0, up to 1"))
    truth, predicted, scores = by_example(True, truth=truth, predicted=predicted, scores=scores)
    pairs = []
    for n, (true, said) in enumerate(zip(truth, predicted, strict=True)):
        true, said = corners(true, f"truth[{n}]"), corners(said, f"predicted[{n}]")
        scores[n] = require_numbers(column_of(scores[n], f"scores[{n}]"), f"scores[{n}]") * 1.0
        if len(scores[n]) != len(said):
            raise ValueError(_("scores[{n}] needs one score for each box of predicted[{n}].", n=n))
        pairs.append(_paired(_ious(said, true), scores[n], min_iou))
    return BoxMatches(pairs, truth, scores)


def _ious(some: Array, others: Array) -> Array:
    """A row for each of some boxes, and a column for each of the others."""
    a, b = some[:, None], others[None, :]
    both = _area(np.maximum(a[..., :2], b[..., :2]), np.minimum(a[..., 2:], b[..., 2:]))
    return ratio(both, _area(a[..., :2], a[..., 2:]) + _area(b[..., :2], b[..., 2:]) - both)


def _area(top_left: Array, bottom_right: Array) -> Array:
    sides = np.maximum(bottom_right - top_left, 0)
    return sides[..., 0] * sides[..., 1]


def _paired(ious: Array, scores: Array, min_iou: float) -> dict[int, int]:
    """The highest score chooses first, and takes the free true box that it overlaps most."""
    said, true = np.nonzero(ious >= min_iou * (1 - 1e-12))  # 0.3 - 0.1 falls short of 0.2
    order = np.lexsort((-true, -ious[said, true], said, -scores[said]))
    pairs: dict[int, int] = {}
    taken = set()
    for box, wanted in zip(said[order].tolist(), true[order].tolist(), strict=True):
        if box not in pairs and wanted not in taken:
            pairs[box] = wanted
            taken.add(wanted)
    return pairs


class BoxMatches(Pooled):
    """The counts take in every predicted box. `curve` has them at each score, highest first."""

    def __init__(self, pairs: list[dict[int, int]], truth: list[Any], scores: list[Array]) -> None:
        super().__init__(pairs, truth, scores)
        self.pairs = pairs  # for each picture, from a predicted box's place to its true box's
        hits = [each[[*found]] for each, found in zip(scores, pairs, strict=True)]
        of_all, of_hits = np.sort(np.concatenate(scores)), np.sort(np.concatenate(hits))
        self.thresholds = np.unique(of_all)[::-1]
        tp, said = (len(x) - np.searchsorted(x, self.thresholds) for x in (of_hits, of_all))
        self.curve = Matches[Array](tp, true=len(of_hits) + self.fn, said=said)

    def average_precision(self, interpolated: bool = False) -> float:
        """The area under the curve's steps. A true box that is never found counts as 0.

        COCO's `interpolated` way takes, at 101 recalls, the best precision there or further on.
        """
        true = self.tp + self.fn
        if not isinstance(interpolated, bool | np.bool_):
            raise refusal("interpolated", interpolated, "True / False")
        if not (interpolated and true):
            return float(ratio(np.diff(self.curve.tp, prepend=0) @ self.curve.precision, true))
        best = np.maximum.accumulate(np.append(self.curve.precision, 0)[::-1])[::-1]
        return float(best[np.searchsorted(self.curve.recall, np.linspace(0, 1, 101))].mean())
