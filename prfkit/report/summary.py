"""Read a file, and judge it as asked."""

import math
from collections.abc import Sequence
from dataclasses import replace
from numbers import Real
from typing import Any

import numpy as np

from ..files import FilePredictions
from ..files.cells import Meaning, code_of, meaning_of
from ..files.formats import Source
from ..files.reading import Names, each, read
from ..files.tables import option, stop
from ..inputs import positives, require_number
from ..text.cells import printable, quoted, trimmed
from ..text.names import short_and_apart
from .binary import Report
from .models import Model, are_probabilities, models_of
from .multiclass import MulticlassReport


def summarise(
    path: Source,
    *,
    truth: str | None = None,
    pred: str | None = None,
    score: str | None = None,
    confidence: str | None = None,
    count: str | None = None,
    weight: str | None = None,
    unit: str | None = None,
    group: Names = None,
    against: Names = None,
    truth_from: Source = None,
    id: str | None = None,
    subset: bool = False,
    abstain: object = None,
    classes: str | Sequence[object] | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    threshold: float | None = None,
    positive: object = None,
    flip_scores: bool = False,
    against_threshold: float | Sequence[float | None] | None = None,
    against_flip: bool | Sequence[bool | None] | None = None,
    fp_cost: float | None = None,
    fn_cost: float | None = None,
    prevalence: float | None = None,
) -> Report | MulticlassReport:
    """Report on a file, a DataFrame or a dict of columns. Each keyword is an option of the command.

    The matrix comes from the predictions, unless `threshold` is given.
    `group` and `against` take one column or a list of them.
    """
    options, rivals = dict(locals()), len(each(against))
    costs = _checked(threshold, fp_cost, fn_cost, prevalence)
    thresholds = _for_each(against_threshold, rivals, "against_threshold")
    flips = _for_each(against_flip, rivals, "against_flip")
    data = read(path, options, scored=[own is not None for own in thresholds])
    has_many = len(data.labels) > 2 and data.y_pred is not None
    if has_many and not score:  # a score that was found unasked could be that of any class
        columns = {role: name for role, name in data.columns.items() if role != "score"}
        sureness = data.y_score if data.confidence is None else data.confidence  # ranks mistakes
        data = replace(data, y_score=None, confidence=sureness, columns=columns)
    needs_two = flip_scores or costs or any(rival.is_score for rival in data.rivals)
    needs_two = needs_two or (positive, threshold, prevalence) != (None, None, None)
    label = None if has_many and not needs_two else _positive_label(data, positive)
    if label is not None and has_many and confidence:
        raise stop("With more than two classes, a confidence is no score. Leave out --confidence.")

    first, *others = models_of(data, label)
    first = _as_asked(first, flip_scores, threshold)
    if first.threshold is not None:
        first = replace(first, name=data.columns.get("score", first.name))
    models = [first, *map(_rival, others, [first] * rivals, flips, thresholds)]
    names = short_and_apart([printable(model.name) for model in models])
    models = [replace(model, name=name) for model, name in zip(models, names, strict=True)]
    if label is None:
        return MulticlassReport(data=data, models=models)
    if prevalence is not None and models[0].answered.matrix.prevalence in (0, 1):
        raise stop("--prevalence needs examples of both classes.")
    spelling = data.labels.get(label, str(label))
    return Report(data=data, models=models, positive=spelling, costs=costs, prevalence=prevalence)


def _as_asked(model: Model, flip: bool, threshold: float | None) -> Model:
    if model.scores is None and (flip or threshold is not None):
        raise stop("A threshold needs scores, and so does flipping. Name them with --score.")
    model = model.flipped() if flip else model
    return model.cut_at(threshold) if threshold is not None or model.is_flagged is None else model


def _rival(rival: Model, first: Model, flip: bool | None, own: float | None) -> Model:
    """A rival follows the first model's flip and threshold, unless it is given its own."""
    if rival.scores is None:
        if flip:
            raise stop("{name} holds labels. Leave out --against-flip.", name=quoted(rival.name))
        return rival
    rival = rival.flipped() if (first.flip if flip is None else flip) else rival
    if own is not None:
        return rival.cut_at(require_number(own, "against_threshold"))
    if first.threshold is None:
        return rival
    # A threshold carries over between probabilities, or between scores that spread as widely.
    both: Any = first.scores, rival.scores
    kinds, (narrow, wide) = set(map(are_probabilities, both)), sorted(map(np.ptp, both))
    is_alike = len(kinds) == 1 and (True in kinds or (wide <= 3 * narrow and first.threshold_suits))
    return rival.cut_at(first.threshold, is_meant=is_alike)


def _for_each(given: Any, rivals: int, keyword: str) -> list[Any]:
    values = each(given) if np.ndim(given) else [given] * rivals
    if len(values) != rivals or (given is not None and not rivals):
        raise stop("Give {option} one value, or one for each --against.", option=option(keyword))
    return values


def _checked(
    threshold: Any, fp_cost: Any, fn_cost: Any, prevalence: Any
) -> dict[str, float] | None:
    """Check the numbers, and give the costs."""
    if threshold is not None:
        require_number(threshold, "threshold")
    if prevalence is not None and not (isinstance(prevalence, Real) and 0 < float(prevalence) < 1):
        raise stop("Give --prevalence a share between 0 and 1, such as 0.01.")
    if fp_cost is None and fn_cost is None:
        return None
    if not all(isinstance(x, Real) and 0 <= float(x) < math.inf for x in (fp_cost, fn_cost)):
        raise stop("Give both --fp-cost and --fn-cost a number, 0 or more.")
    return {"fp_cost": float(fp_cost), "fn_cost": float(fn_cost)}


def _positive_label(data: FilePredictions, positive: object) -> Meaning:
    """The value in the arrays that `positive` is a spelling of."""
    label: Meaning | None = None
    if positive is not None:
        meaning = meaning_of(str(positive))
        label = trimmed(str(positive)) if isinstance(meaning, str) else meaning
        for key in meaning_of, code_of:  # the closer match comes last, and wins
            alike = (x for x, text in data.labels.items() if key(text) == key(str(positive)))
            label = next(alike, label)
    if label is not None and label in data.labels:
        return label
    try:
        positives({"y_true": np.array(list(data.labels), dtype=object)}, label)
    except ValueError:  # its message speaks of pos_label, which the command does not have
        raise stop(
            "The labels are {labels}. Which one are you looking for? Name it with --positive.",
            labels=quoted(*data.labels.values()),
        ) from None
    return 1 if label is None else label
