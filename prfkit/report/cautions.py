"""Plain words on where a report's numbers could mislead."""

from collections.abc import Iterator

import numpy as np

from ..counts import METRICS
from ..text import _
from ..text.names import number, title_of
from .findings import Findings

FEW = 30  # with fewer examples, a recall near 0.5 is uncertain by more than ±0.17
LOPSIDED = 0.8


def cautions(found: Findings) -> list[str]:
    return [*_accuracy(found), *_sample_size(found), *_scores(found), *found.data.notes]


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
    if (
        found.threshold is not None
        and 0 < found.threshold < 1
        and (scores[-1] < 0 or scores[0] > 1)
    ):
        yield _(
            "The scores run from {low:g} to {high:g}, so they are not probabilities. "
            "Check that the threshold {threshold} suits them.",
            low=scores[-1],
            high=scores[0],
            threshold=found.threshold,
        )
    if found.curve.roc_auc < 0.5:
        yield _(
            "ROC AUC is below 0.5: the negatives tend to score higher than the positives. "
            "Check that the scores belong to the positive label."
        )
