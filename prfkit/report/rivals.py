"""The first model beside another, on the same examples: overall, and within each group."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..comparison import Difference, difference
from ..counts import AREAS, value_of
from ..files.options import option
from ..files.sheets import quoted
from ..inputs import Array
from ..text import _
from ..units import difference_by_unit
from .checks import checks
from .examples import Examples, quietly

LEVEL = 0.95
NO_INTERVAL = (math.nan, math.nan)


@dataclass(frozen=True, eq=False)
class Comparison:
    """A refusal counts as wrong, or a model could win by answering only the easy examples."""

    a: Examples
    b: Examples
    metrics: Sequence[str]

    @cached_property
    def left_out(self) -> dict[str, str]:
        """Each metric that cannot be compared, and why."""
        reasons = {x: self._lack(x) or self._spoiled.get(x in AREAS) for x in self.metrics}
        return {metric: reason for metric, reason in reasons.items() if reason}

    @cached_property
    def differences(self) -> list[Difference]:
        a, b = self.a.strict, self.b.strict
        return [_difference(a, b, x) for x in self.metrics if x not in self.left_out]

    @cached_property
    def by_group(self) -> dict[str, list[Difference]]:
        compared = [d.metric for d in self.differences]
        metrics = [x for x in ("recall", "precision") if x in compared] or compared[:1]
        if self.a.groups is None or not metrics:
            return {}
        a, b = (model.strict.by_group() for model in (self.a, self.b))
        return {name: [_difference(a[name], b[name], x) for x in metrics] for name in a}

    def numbers(self) -> dict[str, Any] | None:
        """A metric that a doubt spoils keeps its two values, and claims no difference."""
        found = {d.metric: _as_numbers(d) for d in self.differences}
        for metric in self.left_out:
            if not self._lack(metric):
                untested = _untested(self.a.strict, self.b.strict, metric)
                found[metric] = _as_numbers(untested) | {"value": None}
        return {metric: found[metric] for metric in self.metrics if metric in found} or None

    def all_numbers(self) -> dict[str, Any]:
        return {
            "threshold": self.b.threshold,
            "flip": self.b.flip,
            "metrics": self.numbers(),
            "left_out": self.left_out,
            "groups": {
                name: {d.metric: _as_numbers(d) for d in found}
                for name, found in self.by_group.items()
            }
            or None,
        }

    @cached_property
    def _spoiled(self) -> dict[bool, str]:
        """The reason not to compare the areas (True), or the metrics of the matrix (False)."""
        found: dict[bool, str] = {}
        for model in self.a, self.b:
            spoils = {doubt.spoils for doubt in checks(model, is_rival=model is self.b)}
            name = quoted(model.name)
            if "all" in spoils:
                reason = _("Column {name} may not mean what it seems to.", name=name)
                return dict.fromkeys([True, False], reason)
            if "counts" in spoils:
                found[False] = _("The threshold may not suit {name}.", name=name)
        return found

    def _lack(self, metric: str) -> str | None:
        for model in self.a, self.b:
            name = quoted(model.name)
            if metric not in AREAS and model.is_flagged is None:
                return _(
                    "{name} has scores but no threshold. Give it one with {option}.",
                    name=name,
                    option=option("against_threshold"),
                )
            if metric in AREAS and model.scores is None:
                return _("{name} has no scores.", name=name)
            if metric in AREAS and model.has_refusals:
                return _("{name} has no scores where it refused.", name=name)
        return None


def is_clear(d: Difference, tries: int = 1) -> bool:
    """Whether luck alone would seldom give such a gap, even in so many tries."""
    return d.p_value * tries < 1 - LEVEL and not d.interval[0] <= 0 <= d.interval[1]


def _as_numbers(d: Difference) -> dict[str, Any]:
    return {key: getattr(d, key) for key in ("value", "a", "b", "interval", "p_value", "method")}


def _said(model: Examples, metric: str) -> Array:
    said = model.scores if metric in AREAS else model.is_flagged
    assert said is not None
    return said


def _difference(a: Examples, b: Examples, metric: str) -> Difference:
    if a.weights is not None:
        return _untested(a, b, metric)
    with quietly():
        columns = a.is_positive, _said(a, metric), _said(b, metric)
        if a.units is not None:
            return difference_by_unit(*columns, a.units, metric, LEVEL)
        return difference(*columns, metric, level=LEVEL)


def _untested(a: Examples, b: Examples, metric: str) -> Difference:
    first, second = (
        getattr(model.curve, metric) if metric in AREAS else value_of(model.matrix, metric)
        for model in (a, b)
    )
    unknown: dict[str, Any] = {"interval": NO_INTERVAL, "p_value": math.nan, "method": ""}
    return Difference(metric=metric, a=first, b=second, level=LEVEL, **unknown)
