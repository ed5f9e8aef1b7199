"""Plain words on where a report's numbers could mislead."""

from collections.abc import Iterator

from ..confusion import ConfusionMatrix
from ..counts import METRICS, title_of
from ..text import _
from ..text.names import number
from ..units import UnitMatrix
from .checks import FEW
from .findings import Findings

LOPSIDED = 0.8
FEW_UNITS = 30


def cautions(found: Findings) -> list[str]:
    """Where a right number could mislead."""
    cm = found.matrix
    return [*_accuracy(found), *(list(weighted(cm)) or _sample_size(found)), *by_unit(cm)]


def weighted(cm: ConfusionMatrix) -> Iterator[str]:
    if cm.is_weighted:
        yield _(
            "The counts are sums of weights, so they give no intervals: "
            "they do not say how many examples were really seen."
        )


def by_unit(cm: ConfusionMatrix) -> Iterator[str]:
    if not isinstance(cm, UnitMatrix):
        return
    yield _(
        "The {rows} rows come from {units} units. The counts are of rows, and every interval and "
        "comparison treats a whole unit as one example.",
        rows=f"{cm.total:,}",
        units=f"{len(cm.tallies):,}",
    )
    if len(cm.tallies) < FEW_UNITS:
        yield _("With so few units, even these intervals may be too narrow.")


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
