"""Read a file, and judge it as asked."""

import math
from dataclasses import replace
from numbers import Real
from typing import Any

import numpy as np

from ..files import FilePredictions, read_predictions
from ..files.classes import Meaning, meaning_of
from ..files.doubts import ENOUGH, look_like_confidences
from ..files.opening import Source
from ..files.options import option
from ..files.sheets import quoted, trimmed
from ..inputs import Array, positives, require_number
from ..multiclass import MulticlassMatrix
from ..text import _
from .binary import Report
from .examples import Examples, complement, quietly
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
    group: str | None = None,
    against: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    threshold: float | None = None,
    positive: object = None,
    flip_scores: bool = False,
    fp_cost: float | None = None,
    fn_cost: float | None = None,
    prevalence: float | None = None,
) -> Report | MulticlassReport:
    """Report on a file, a DataFrame or a dict of columns. Each keyword is an option of the command.

    The matrix comes from the predictions, unless `threshold` is given.
    """
    more = {"confidence": confidence, "count": count, "weight": weight, "group": group}
    with quietly():
        data = read_predictions(
            path, truth, pred, score, encoding, sheet=sheet, against=against, **more
        )
    return judge(data, score, threshold, positive, flip_scores, fp_cost, fn_cost, prevalence)


def judge(
    data: FilePredictions,
    score: str | None = None,
    threshold: float | None = None,
    positive: object = None,
    flip_scores: bool = False,
    fp_cost: float | None = None,
    fn_cost: float | None = None,
    prevalence: float | None = None,
) -> Report | MulticlassReport:
    """The second half of `summarise`, so that the upload need not read its file again."""
    costs = _checked(threshold, fp_cost, fn_cost, prevalence)
    data = data if score else _without_doubtful_scores(data)
    needs_two = (
        flip_scores or costs or data.against_is_score or (threshold, prevalence) != (None, None)
    )
    if len(data.labels) > 2 and data.y_pred is not None and positive is None and not needs_two:
        return _judge_classes(data)
    label = _positive_label(data, positive)
    examples, flip = _yes_or_no(data, label).weighed(data), None
    curve = None
    if examples.scores is not None:
        examples, flip = examples.flipped() if flip_scores else (examples, None)
        if threshold is None and examples.is_flagged is None:
            threshold = -0.5 if flip == "−s" else 0.5
        examples = examples if threshold is None else examples.cut_at(float(threshold))
        with quietly():
            curve = examples.curve()
    elif flip_scores or threshold is not None or data.against_is_score:
        problem = (
            _("The other model's column holds scores, so this model needs scores too.")
            if data.against_is_score
            else _("A threshold needs scores, and so does flipping them.")
        )
        advice = _("Name their column with {option}.", option=option("score", "confidence"))
        raise ValueError(" ".join([problem, advice, *data.notes]))
    report = Report(
        data=data,
        examples=examples,
        positive=data.labels.get(label, str(label)),
        threshold=None if threshold is None else float(threshold),
        matrix=examples.matrix(),
        curve=curve,
        flip=flip,
        costs=costs,
        prevalence=prevalence,
    )
    if prevalence is not None and not report.has_both_classes:
        problem = _("Another prevalence needs examples of both classes.")
        raise ValueError(problem + " " + _("Leave out {option}.", option=option("prevalence")))
    return report


def _checked(
    threshold: Any, fp_cost: Any, fn_cost: Any, prevalence: Any
) -> dict[str, float] | None:
    """Check the numbers, and give the costs."""
    if threshold is not None:
        require_number(threshold, "threshold")
    if prevalence is not None and not (isinstance(prevalence, Real) and 0 < float(prevalence) < 1):
        raise ValueError(
            _("Give {option} a share between 0 and 1, such as 0.01.", option=option("prevalence"))
        )
    if fp_cost is None and fn_cost is None:
        return None
    costs: dict[str, float] = {}
    for name, cost in ("fp_cost", fp_cost), ("fn_cost", fn_cost):
        if not isinstance(cost, Real) or not 0 <= float(cost) < math.inf:
            problem = _("Both costs are needed. Give {option} 0 or more.", option=option(name))
            raise ValueError(problem)
        costs[name] = float(cost)
    return costs


def _without_doubtful_scores(data: FilePredictions) -> FilePredictions:
    """Scores that were found unasked give no curves if they may belong to the predicted label."""
    if data.y_score is None or data.y_pred is None:
        return data
    is_confidence = len(data.y_score) >= ENOUGH and look_like_confidences(data.y_score, data.y_pred)
    if len(data.labels) <= 2 and not is_confidence:
        return data
    columns = dict(data.columns)
    unused, notes = [columns.pop("score"), *data.unused], list(data.notes)
    if len(data.labels) <= 2:  # an earlier note says why
        notes.append(
            _(
                "Column {name} was not used. To take it for a score all the same, name it with "
                "{option}.",
                name=quoted(unused[0]),
                option=option("score"),
            )
        )
    return replace(data, y_score=None, columns=columns, unused=unused, notes=notes)


def _yes_or_no(data: FilePredictions, label: Meaning) -> Examples:
    def marked(labels: Array) -> Array:
        return np.asarray(labels == label, dtype=bool)

    is_flagged, scores = None if data.y_pred is None else marked(data.y_pred), data.y_score
    if data.confidence is not None and is_flagged is not None:
        if len(data.labels) > 2:
            problem = _("With more than two classes, a confidence gives no score for one of them.")
            raise ValueError(problem + " " + _("Leave out {option}.", option=option("confidence")))
        scores = np.where(is_flagged, data.confidence, complement(data.confidence))
    other = data.against
    return Examples(
        is_positive=marked(data.y_true),
        is_flagged=is_flagged,
        scores=scores,
        other_flags=None if other is None or data.against_is_score else marked(other),
        other_scores=other if data.against_is_score else None,
        groups=data.group,
    )


def _judge_classes(data: FilePredictions) -> MulticlassReport:
    assert data.y_pred is not None
    is_right = data.y_true == data.y_pred
    examples = Examples(
        is_positive=np.ones_like(is_right),
        is_flagged=is_right,
        other_flags=None if data.against is None else data.y_true == data.against,
        groups=data.group,
    ).weighed(data)
    amounts = data.weight if data.count is None else data.count
    found = MulticlassMatrix.from_predictions(data.y_true, data.y_pred, sample_weight=amounts)
    counts = found.to_array() if data.count is None else found.to_array().astype(np.int64)
    labels = [data.labels[label] for label in found.labels]  # type: ignore[index]
    matrix = MulticlassMatrix(counts, labels, is_weighted=data.weight is not None)
    return MulticlassReport(data=data, matrix=matrix, examples=examples)


def _positive_label(data: FilePredictions, positive: object) -> Meaning:
    """The value in the arrays that `positive` is a spelling of."""
    label: Meaning | None = None
    if positive is not None:
        meaning = meaning_of(str(positive))
        label = trimmed(str(positive)) if isinstance(meaning, str) else meaning
        label = next((x for x, text in data.labels.items() if meaning_of(text) == meaning), label)
    if label is not None and label in data.labels:
        return label
    try:
        positives({"y_true": np.array(list(data.labels), dtype=object)}, label)
    except ValueError:  # its message speaks of pos_label, which the command does not have
        problem = _(
            "The labels are {labels}. Which one are you looking for? Name it with {option}.",
            labels=quoted(*data.labels.values()),
            option=option("positive"),
        )
        if positive is not None:
            problem = _("There is no label {label}.", label=quoted(str(positive))) + " " + problem
        raise ValueError(problem) from None
    return 1 if label is None else label
