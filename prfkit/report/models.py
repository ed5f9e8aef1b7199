"""From a file's columns to each model's examples, flipped and cut as was asked."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ..files import FilePredictions
from ..files.classes import Meaning
from ..files.options import option
from ..files.request import each
from ..files.sheets import printable, quoted
from ..inputs import Array, require_number
from ..text import _
from ..text.names import short_and_apart
from .examples import Examples, are_probabilities, complement


def models_of(data: FilePredictions, positive: Meaning | None) -> list[Examples]:
    """The file's own model and then its rivals. With no `positive`, each class is judged."""

    def flags_of(labels: Array) -> Array:
        return np.asarray(labels == (data.y_true if positive is None else positive), dtype=bool)

    is_positive = flags_of(data.y_true)
    flags, scores = None if data.y_pred is None else flags_of(data.y_pred), data.y_score
    if data.confidence is not None and flags is not None and len(data.labels) <= 2:
        scores = np.where(flags, data.confidence, complement(data.confidence))
    first = Examples(
        name=data.columns.get("pred") or data.columns["score"],
        is_positive=is_positive,
        is_flagged=flags,
        has_many_classes=positive is None,
        scores=None if positive is None else scores,
        refused=data.refused,
        groups=data.group,
        units=data.unit,
        places=np.arange(len(is_positive)),
    )
    rivals = [
        replace(
            first,
            name=rival.name,
            is_flagged=None if rival.is_score else flags_of(rival.values),
            scores=rival.values if rival.is_score else None,
            refused=rival.refused,
        )
        for rival in data.rivals
    ]
    return [model.weighed(data) for model in (first, *rivals)]


def as_asked(
    data: FilePredictions,
    models: Sequence[Examples],
    threshold: float | None,
    flip_scores: bool,
    against_threshold: Any,
    against_flip: Any,
) -> list[Examples]:
    """A rival follows the first model's threshold and flip, unless it is given its own."""
    first, *rivals = models
    advice = _("Name their column with {option}.", option=option("score", "confidence"))
    if first.scores is None and (flip_scores or threshold is not None):
        problem = _("A threshold needs scores, and so does flipping them.")
        raise ValueError(" ".join([problem, advice, *data.notes]))
    first = first.flipped() if flip_scores else first
    if threshold is not None or first.is_flagged is None:
        first = replace(first.cut_at(threshold), name=data.columns.get("score", first.name))

    found = [first]
    thresholds = _for_each(against_threshold, len(rivals), "against_threshold")
    flips = _for_each(against_flip, len(rivals), "against_flip")
    for rival, own, flip in zip(rivals, thresholds, flips, strict=True):
        if rival.scores is None:
            if flip or own is not None:
                problem = _(
                    "Column {name} holds labels, so it can be neither cut nor flipped.",
                    name=quoted(rival.name),
                )
                keyword = option("against_flip" if flip else "against_threshold")
                raise ValueError(problem + " " + _("Leave out {option}.", option=keyword))
            found.append(rival)
            continue
        rival = rival.flipped() if (flip_scores if flip is None else flip) else rival
        if own is not None:
            require_number(own, "against_threshold")
            rival = rival.cut_at(own)
        elif first.threshold is not None:
            rival = rival.cut_at(threshold, "given" if _share_a_scale(first, rival) else "borrowed")
        elif first.scores is None:
            problem = _("The other model's column holds scores, so this model needs scores too.")
            other_way = _(
                "Or give it a threshold with {option}.", option=option("against_threshold")
            )
            raise ValueError(" ".join([problem, advice, other_way, *data.notes]))
        found.append(rival)
    return found


def named_apart(models: Sequence[Examples]) -> list[Examples]:
    """With names that fit a table or a legend, and differ although a column is used twice."""
    names = short_and_apart([printable(model.name) for model in models])
    return [replace(model, name=name) for model, name in zip(models, names, strict=True)]


def _for_each(given: Any, rivals: int, keyword: str) -> list[Any]:
    values = each(given)
    if values and not rivals:
        raise ValueError(
            _(
                "{option} belongs to another model. Name that with {against}.",
                option=option(keyword),
                against=option("against"),
            )
        )
    if np.ndim(given) == 0:
        return [given] * rivals
    if len(values) != rivals:
        raise ValueError(
            _("Give {option} one value, or one for each other model.", option=option(keyword))
        )
    return values


def _share_a_scale(a: Examples, b: Examples) -> bool:
    """Both are probabilities, or neither is and they spread about as widely."""
    assert a.scores is not None and b.scores is not None
    if are_probabilities(a.scores) or are_probabilities(b.scores):
        return are_probabilities(a.scores) == are_probabilities(b.scores)
    narrow, wide = sorted(float(x.max()) - float(x.min()) for x in (a.scores, b.scores))
    return wide <= 3 * narrow
