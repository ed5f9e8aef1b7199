"""A model that may refuse: how often it answered, and how it fares if a refusal is wrong."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ..confusion import ConfusionMatrix
from ..counts import title_of, value_of
from ..text import _
from ..text.names import count, number
from ..text.tables import Table
from .examples import Examples
from .findings import interval_of, measured


def abstention_numbers(model: Examples, only: str | None = None) -> dict[str, Any] | None:
    """`only` names the one metric that the model's matrix stands for, with many classes."""
    if model.refused is None:
        return None
    answers, strict = _answers(model), measured(model.strict.matrix)
    return {
        "answered": answers.tp,
        "refused": answers.fn,
        "share_answered": answers.recall,
        "interval": interval_of(answers, "recall"),
        "refusals_as_wrong": {only: strict[only]} if only else strict,
    }


def abstention_table(model: Examples, metrics: Sequence[str]) -> dict[str, Table]:
    if model.refused is None:
        return {}
    answers, matrices = _answers(model), (model.answered.matrix, model.strict.matrix)
    rows = [[_("Examples"), *(count(cm.total) for cm in matrices)]]
    rows += [[title_of(x), *(number(value_of(cm, x)) for cm in matrices)] for x in metrics]
    note = _(
        "The model answered {answered} of {all} examples, a share of {share}. An empty answer "
        "counts as a refusal. The sections below cover only the examples that it answered.",
        answered=count(answers.tp),
        all=count(answers.total),
        share=number(answers.recall),
    )
    head = ["", _("Answered only"), _("Refusals as wrong")]
    return {_("Refusals"): Table(head, rows, [note])}


def _answers(model: Examples) -> ConfusionMatrix:
    """A matrix whose recall is the share that was answered."""
    assert model.refused is not None
    return replace(model, is_positive=np.ones_like(model.refused), is_flagged=~model.refused).matrix
