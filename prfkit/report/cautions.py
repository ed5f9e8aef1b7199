"""Where a right number is suspicious, or could mislead."""

from collections.abc import Iterator

from ..confusion import ConfusionMatrix
from ..files.tables import option
from ..text import _
from ..text.names import count, number
from ..units import UnitMatrix, effective_units
from .models import Model

FEW = 30  # with fewer examples, a recall near 0.5 is uncertain by more than ±0.17
BACKWARDS = 0.4  # a model without skill seldom falls this far below 0.5
LOPSIDED = 0.8


def ranks_backwards(model: Model) -> bool:
    if model.curve:
        return model.curve.roc_auc < BACKWARDS
    return model.matrix.total >= FEW and model.matrix.balanced_accuracy < BACKWARDS


def doubts(model: Model, *, is_rival: bool) -> Iterator[str]:
    """What is suspicious. Every model gets the same checks."""
    is_right = model.is_flagged is not None and model.matrix.accuracy == 1
    if len(model.places) >= FEW and (is_right or (model.curve and model.curve.roc_auc == 1)):
        yield _(
            "The result is perfect, which is rare. Check that the true labels are not a copy of "
            "the model's output, and that the model had not seen these examples."
        )
    if not model.curve:
        if ranks_backwards(model):
            yield _("The predictions are far worse than guesses. Check for swapped labels.")
        return
    low, high = model.curve.thresholds[[-1, 0]]
    if len(model.curve.thresholds) <= 2 and {low, high} <= {0, 1}:
        yield _("The scores are all 0 or 1, so the curves say little. Use probabilities.")
    if not model.threshold_suits:
        yield _(
            "The threshold may not suit scores from {low:g} to {high:g}. Set one with {option}.",
            low=low,
            high=high,
            option=option("against_threshold" if is_rival else "threshold"),
        )
    if model.curve.roc_auc < 0.5:
        rivals = "no_against_flip" if model.flip else "against_flip"
        yield _(
            "ROC AUC is below 0.5: the negatives tend to score higher than the positives. "
            "Check that the scores belong to the positive label; {option} turns them round.",
            option=option(rivals if is_rival else "flip_scores"),
        )


def of_sampling(cm: ConfusionMatrix) -> Iterator[str]:
    if cm.is_weighted:
        yield _("The counts are sums of weights, so they give no intervals.")
    if isinstance(cm, UnitMatrix):
        yield _(
            "The {rows} rows come from {units} units. The counts are of rows, and every interval "
            "and comparison treats a whole unit as one example.",
            rows=count(cm.total),
            units=count(len(cm.tallies)),
        )
        if effective_units(cm.tallies.sum(axis=1)) < len(cm.tallies) / 2:
            yield _("A few units hold most of the rows, which widens the intervals.")


def of_two_classes(cm: ConfusionMatrix) -> Iterator[str]:
    baseline = max(cm.always_negative().accuracy, cm.always_positive().accuracy)
    if baseline >= min(LOPSIDED, cm.accuracy):
        yield _(
            "Accuracy misleads here: always answering {answer} already scores {baseline}, "
            "against this classifier's {accuracy}. Judge by precision, recall and specificity.",
            answer=_("negative") if cm.prevalence <= 0.5 else _("positive"),
            baseline=number(baseline),
            accuracy=number(cm.accuracy),
        )
    if (positives := cm.tp + cm.fn) < FEW and not cm.is_weighted:
        yield _("There are too few actual positives ({n}) to trust recall or F1.", n=positives)
    if (negatives := cm.fp + cm.tn) < FEW and not cm.is_weighted:
        yield _("There are too few actual negatives ({n}) to trust specificity.", n=negatives)
