"""What may be wrong with a model's column. Every model gets the same checks."""

import math
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

import numpy as np

from ..files.names import keys_of
from ..files.options import option
from ..files.repeats import ID
from ..files.sheets import quoted
from ..inputs import Array
from ..text import _
from .examples import Examples, are_probabilities

FEW = 30  # with fewer examples, a recall near 0.5 is uncertain by more than ±0.17
BACKWARDS = 0.4  # a model without skill seldom falls this far below 0.5


class Doubt(NamedTuple):
    text: str
    spoils: Literal["", "counts", "all"] = ""  # what cannot be compared with another model


def doubts_about(models: Sequence[Examples]) -> list[str]:
    """Each under its model's name, where there are several."""
    return [
        f"{quoted(model.name)}: " * (len(models) > 1) + doubt.text
        for n, model in enumerate(models)
        for doubt in checks(model, is_rival=n > 0)
    ]


def checks(model: Examples, *, is_rival: bool) -> Iterator[Doubt]:
    model = model.answered
    has_both_classes = model.is_positive.any() and not model.is_positive.all()
    if has_both_classes or model.has_many_classes:
        merits = [model.curve.roc_auc] if model.curve else []
        merits += [] if model.is_flagged is None else [model.matrix.accuracy]
        yield from map(Doubt, _perfect(model, max(merits)))
    if model.curve:
        yield from _values(model, model.curve.thresholds)
        yield from _threshold(model, "against_threshold" if is_rival else "threshold")
        if (area := model.curve.roc_auc) < 0.5:
            yield Doubt(_backwards(model, is_rival), "all" if area < BACKWARDS else "")
    elif has_both_classes and _size(model) >= FEW and model.matrix.balanced_accuracy < BACKWARDS:
        doubt = _(
            "The predictions are wrong far more often than guesses would be. "
            "Check that their two labels are not swapped."
        )
        yield Doubt(doubt, "all")


def _perfect(model: Examples, merit: float) -> Iterator[str]:
    if merit == 1 and _size(model) >= FEW:
        yield _(
            "The predictions or the scores are perfect on all {count} examples, which is rare. "
            "Check that the true labels are not a copy of the model's output, "
            "and that the model had not seen these examples.",
            count=f"{_size(model):,}",
        )


def _size(model: Examples) -> int:
    if model.weights is not None and model.weights_are_counts:
        return int(model.weights.sum())
    return len(model.is_positive)


def _values(model: Examples, distinct: Array) -> Iterator[Doubt]:
    if len(distinct) <= 2 and np.isin(distinct, (0, 1)).all():
        yield Doubt(
            _(
                "The scores are all 0 or 1, like predicted labels, so the areas and the "
                "suggested thresholds say little. Use the model's probabilities."
            )
        )
    if np.isinf(distinct[[0, -1]]).any():
        yield Doubt(
            _(
                "A score is infinite. It ranks as the highest or the lowest, but it is no "
                "probability, so there is no calibration. Check how it came about."
            )
        )
    elif np.array_equal(distinct, distinct.round()):
        is_named_so = ID.fullmatch(keys_of([model.name])[0])
        if is_named_so or len(distinct) == len(model.is_positive) >= FEW:
            doubt = _(
                "The scores are whole numbers that look like IDs. "
                "Check that the column holds a model's output."
            )
            has_skill = model.curve and abs(model.curve.roc_auc - 0.5) > 0.5 - BACKWARDS
            yield Doubt(doubt, "all" if is_named_so or not has_skill else "")


def _threshold(model: Examples, keyword: str) -> Iterator[Doubt]:
    if (threshold := model.threshold) is None or model.scores is None:
        return
    low, high = model.scores.min(), model.scores.max()
    values = {"low": low, "high": high, "threshold": threshold, "option": option(keyword)}
    splits = low < threshold <= high or math.isinf(threshold)
    if 0 < abs(threshold) < 1 and not are_probabilities(model.scores):
        doubt = _(
            "The scores run from {low:g} to {high:g}, so they are not probabilities. "
            "Check that the threshold {threshold} suits them, or set one with {option}.",
            **values,
        )
        yield Doubt(doubt, "" if splits and model.threshold_is == "given" else "counts")
    elif not splits:
        doubt = _(
            "The scores run from {low:g} to {high:g}, so the threshold {threshold} gives every "
            "example the same answer. Set another with {option}.",
            **values,
        )
        yield Doubt(doubt, "counts")
    elif model.threshold_is == "borrowed":
        doubt = _(
            "The scores run from {low:g} to {high:g}, unlike the first model's, so its threshold "
            "{threshold} may not suit them. Set one with {option}.",
            **values,
        )
        yield Doubt(doubt, "counts")


def _backwards(model: Examples, is_rival: bool) -> str:
    if is_rival and model.flip:
        return _(
            "ROC AUC is below 0.5 once the scores are turned round. "
            "--no-against-flip (in Python, against_flip=False) leaves them as they are."
        )
    return _(
        "ROC AUC is below 0.5: the negatives tend to score higher than the positives. "
        "Check that the scores belong to the positive label; {option} turns them round.",
        option=option("against_flip" if is_rival else "flip_scores"),
    )
