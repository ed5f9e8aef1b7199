"""Plain words on where a report's numbers could mislead."""

import math
from collections.abc import Iterator

import numpy as np

from ..confusion import ConfusionMatrix
from ..files import FilePredictions
from ..files.options import option
from ..inputs import METRICS
from ..text import _
from ..text.names import number, title_of
from .findings import Findings

FEW = 30  # with fewer examples, a recall near 0.5 is uncertain by more than ±0.17
LOPSIDED = 0.8


def doubts(found: Findings) -> list[str]:
    """Where the file may mean something else."""
    merits = [found.matrix.accuracy, *([found.curve.roc_auc] if found.curve else [])]
    too_good = perfect(found.data, max(merits)) if found.has_both_classes else []
    return [*found.data.notes, *too_good, *_scores(found)]


def cautions(found: Findings) -> list[str]:
    """Where a right number could mislead."""
    return [*_accuracy(found), *(list(weighted(found.matrix)) or _sample_size(found))]


def perfect(data: FilePredictions, merit: float) -> Iterator[str]:
    examples = len(data.y_true) if data.count is None else int(data.count.sum())
    if merit == 1 and examples >= FEW:
        yield _(
            "The predictions or the scores are perfect on all {count} examples, which is rare. "
            "Check that the true labels are not a copy of the model's output, "
            "and that the model had not seen these examples.",
            count=f"{examples:,}",
        )


def weighted(cm: ConfusionMatrix) -> Iterator[str]:
    if cm.is_weighted:
        yield _(
            "The counts are sums of weights, so they give no intervals: "
            "they do not say how many examples were really seen."
        )


def _accuracy(found: Findings) -> Iterator[str]:
    cm = found.matrix
    if cm.prevalence <= 0.5:
        answer, baseline = _("negative"), cm.always_negative().accuracy
    else:
        answer, baseline = _("positive"), cm.always_positive().accuracy
    values = {"answer": answer, "baseline": number(baseline), "accuracy": number(cm.accuracy)}
    if baseline >= LOPSIDED:
        yield _(
            "Accuracy misleads here: always answering {answer} already scores {baseline}, "
            "against this classifier's {accuracy}. Judge by precision, recall and specificity.",
            **values,
        )
    elif cm.accuracy <= baseline:
        yield _(
            "An accuracy of {accuracy} is no better than always answering {answer}, "
            "which scores {baseline}.",
            **values,
        )


def _sample_size(found: Findings) -> Iterator[str]:
    positives, negatives = found.matrix.tp + found.matrix.fn, found.matrix.fp + found.matrix.tn
    if positives == 0:
        yield _("There are no actual positives. Check the positive label and the true labels.")
    elif positives < FEW:
        yield _(
            "There are too few actual positives ({count}) to trust precision, recall or F1. "
            "Quote the intervals, and test on more examples.",
            count=positives,
        )
    if negatives == 0:
        yield _("There are no actual negatives, so false alarms cannot be measured.")
    elif negatives < FEW:
        yield _(
            "There are too few actual negatives ({count}) to trust specificity.", count=negatives
        )
    unknown = [
        title_of(metric)
        for metric, (low, high) in found.intervals.items()
        if not METRICS[metric].is_share and (low, high) == (METRICS[metric].worst, 1)
    ]
    if unknown:
        yield _(
            "The interval is the whole possible range for: {metrics}. This sample has too few "
            "of some outcomes to narrow it down. Use the intervals of precision and recall.",
            metrics=", ".join(unknown),
        )


def _scores(found: Findings) -> Iterator[str]:
    if found.curve is None:
        return
    scores = found.curve.thresholds
    if len(scores) <= 2 and np.isin(scores, (0, 1)).all():
        yield _(
            "The scores are all 0 or 1, like predicted labels, so the areas and the "
            "suggested thresholds say little. Use the model's probabilities."
        )
    threshold, low, high = found.threshold, scores[-1], scores[0]
    if threshold is not None and 0 < abs(threshold) < 1 and (low < 0 or high > 1):
        yield _(
            "The scores run from {low:g} to {high:g}, so they are not probabilities. "
            "Check that the threshold {threshold} suits them, or set one with {option}.",
            low=low,
            high=high,
            threshold=threshold,
            option=option("threshold"),
        )
    elif threshold is not None and math.isfinite(threshold) and not low < threshold <= high:
        yield _(
            "The scores run from {low:g} to {high:g}, so the threshold {threshold} gives every "
            "example the same answer. Set another with {option}.",
            low=low,
            high=high,
            threshold=threshold,
            option=option("threshold"),
        )
    if found.curve.roc_auc < 0.5:
        yield _(
            "ROC AUC is below 0.5: the negatives tend to score higher than the positives. "
            "Check that the scores belong to the positive label; {option} turns them round.",
            option=option("flip_scores"),
        )
