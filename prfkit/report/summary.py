"""Read a file, and judge it as asked."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import fields, replace
from functools import partial
from numbers import Real
from typing import Any

import numpy as np

from ..files import FilePredictions
from ..files.classes import Meaning, code_of, meaning_of
from ..files.doubts import ENOUGH, look_like_confidences
from ..files.opening import Source
from ..files.options import option
from ..files.reading import reading
from ..files.request import Names, Request
from ..files.sheets import quoted, trimmed
from ..inputs import positives, require_number
from ..multiclass import MulticlassMatrix
from ..text import _
from .binary import Report
from .examples import quietly
from .mistakes import Mistakes, mistakes_of
from .models import as_asked, models_of, named_apart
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
    with reporting(**locals()) as (report, _mistakes):
        return report


@contextmanager
def reporting(
    path: Source, **options: Any
) -> Iterator[tuple[Report | MulticlassReport, Callable[[], Mistakes]]]:
    """The report, and a way to its wrong rows while the file is open: a pipe is read only once."""
    request = Request(**{field.name: options.pop(field.name) for field in fields(Request)})
    with quietly(), reading(path, request) as (data, body):
        report = judge(data, request.score, **options)
        # Scores that the report set aside are the confidence in the predicted label.
        confidence = data.y_score if data.confidence is None else data.confidence
        yield report, partial(mistakes_of, report.examples, confidence, body)


def judge(
    data: FilePredictions,
    score: str | None = None,
    threshold: float | None = None,
    positive: object = None,
    flip_scores: bool = False,
    fp_cost: float | None = None,
    fn_cost: float | None = None,
    prevalence: float | None = None,
    against_threshold: Any = None,
    against_flip: Any = None,
) -> Report | MulticlassReport:
    """The second half of `summarise`, so that the upload need not read its file again."""
    costs = _checked(threshold, fp_cost, fn_cost, prevalence)
    data = data if score else _without_doubtful_scores(data)
    cuts = threshold, flip_scores, against_threshold, against_flip
    needs_two = flip_scores or costs or any(rival.is_score for rival in data.rivals)
    needs_two = needs_two or (positive, threshold, prevalence) != (None, None, None)
    if len(data.labels) > 2 and data.y_pred is not None and not needs_two:
        models = named_apart(as_asked(data, models_of(data, None), *cuts))
        return MulticlassReport(data=data, matrix=_matrix_of_classes(data), models=models)
    label = _positive_label(data, positive)
    if data.confidence is not None and len(data.labels) > 2:
        problem = _("With more than two classes, a confidence gives no score for one of them.")
        raise ValueError(problem + " " + _("Leave out {option}.", option=option("confidence")))
    report = Report(
        data=data,
        models=named_apart(as_asked(data, models_of(data, label), *cuts)),
        positive=data.labels.get(label, str(label)),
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


def _matrix_of_classes(data: FilePredictions) -> MulticlassMatrix:
    assert data.y_pred is not None
    answered = slice(None) if data.refused is None else ~data.refused
    amounts = data.weight if data.count is None else data.count
    found = MulticlassMatrix.from_predictions(
        data.y_true[answered],
        data.y_pred[answered],
        sample_weight=None if amounts is None else amounts[answered],
    )
    counts = found.to_array() if data.count is None else found.to_array().astype(np.int64)
    labels = [data.labels[label] for label in found.labels]  # type: ignore[index]
    return MulticlassMatrix(counts, labels, is_weighted=data.weight is not None)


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
        problem = _(
            "The labels are {labels}. Which one are you looking for? Name it with {option}.",
            labels=quoted(*data.labels.values()),
            option=option("positive"),
        )
        if positive is not None:
            problem = _("There is no label {label}.", label=quoted(str(positive))) + " " + problem
        raise ValueError(" ".join([problem, *data.notes])) from None  # a label may be garbled
    return 1 if label is None else label
