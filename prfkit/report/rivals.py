"""This model beside a second one, on the same examples."""

import math
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from ..comparison import METHODS, Difference, difference
from ..confusion import ConfusionMatrix
from ..counts import value_of
from ..curves import sweep
from ..files import FilePredictions
from ..files.sheets import quoted
from ..inputs import AREAS, Array
from ..text import _
from ..text.names import chance, number, title_of, with_interval
from ..text.tables import Table
from .examples import Examples, quietly


def differences(examples: Examples, metrics: Sequence[str]) -> list[Difference]:
    """These metrics where both models have predictions, and the areas where both have scores."""
    pairs = dict.fromkeys(metrics, (examples.is_flagged, examples.other_flags))
    pairs |= dict.fromkeys(AREAS, (examples.scores, examples.other_scores))
    with quietly():
        return [
            _difference(examples, a, b, metric)
            for metric, (a, b) in pairs.items()
            if a is not None and b is not None
        ]


def as_numbers(found: Sequence[Difference]) -> dict[str, Any] | None:
    keys = ("a", "b", "interval", "p_value", "method")
    return {d.metric: {"value": d.value} | {x: asdict(d)[x] for x in keys} for d in found} or None


def as_table(found: Sequence[Difference], data: FilePredictions) -> Table:
    head = ["", _("This classifier"), _("The other"), _("Difference"), _("p-value")]
    rows = [[title_of(d.metric), number(d.a), number(d.b), *_verdict(d)] for d in found]
    notes = [_("The other model is in column {name}.", name=quoted(data.columns["against"]))]
    methods = dict.fromkeys(d.method for d in found if d.method)
    if not methods:
        return Table(head[:4], [row[:4] for row in rows], notes)
    notes.append(
        _(
            "In brackets is the 95% interval. Where it holds 0, "
            "these examples do not show which model is better."
        )
    )
    tests = (
        ", ".join(title_of(d.metric) for d in found if d.method == method) + f": {METHODS[method]}"
        for method in methods
    )
    return Table(head, rows, [*notes, "; ".join(tests)])


def _verdict(d: Difference) -> list[str]:
    if math.isnan(d.p_value):
        return [number(d.value), ""]
    return [with_interval(d.value, d.interval), chance(d.p_value)]


def _difference(examples: Examples, a: Array, b: Array, metric: str) -> Difference:
    truth, weights = examples.is_positive, examples.weights
    if weights is None:
        return difference(truth, a, b, metric)
    first, second = (
        getattr(sweep(truth, said, sample_weight=weights), metric)
        if metric in AREAS
        else value_of(ConfusionMatrix.from_predictions(truth, said, sample_weight=weights), metric)
        for said in (a, b)
    )
    untested: dict[str, Any] = {"interval": (math.nan, math.nan), "p_value": math.nan, "method": ""}
    return Difference(metric=metric, a=first, b=second, level=0.95, **untested)
