"""Which is better? The first model beside another, on the same examples."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..comparison import Difference, difference
from ..counts import AREAS, title_of
from ..files.tables import option
from ..text import Phrase, _
from ..text.cells import quoted, shown
from ..text.names import chance, count, number, with_interval
from ..text.tables import Table
from ..units import difference_by_unit
from .cautions import ranks_backwards
from .models import Model, quietly

LEVEL, NO_INTERVAL = 0.95, (math.nan, math.nan)
TOSSES = 20_000


@dataclass(frozen=True, eq=False)
class Comparison:
    """A refusal counts as wrong, or a model could win by answering only the easy examples."""

    a: Model
    b: Model
    metrics: Sequence[str]  # the verdict is on the first that can be compared
    costs: Mapping[str, float] | None
    positive: str | None  # None with many classes

    @cached_property
    def left_out(self) -> dict[str, str]:
        """Each metric in which no difference is claimed, and why."""
        return {metric: why for metric in self.metrics for why in self._obstacles(metric)}

    @cached_property
    def differences(self) -> dict[str, Difference]:
        a, b = self.a.strict, self.b.strict
        return {x: self._difference(a, b, x) for x in self.metrics if x not in self.left_out}

    @cached_property
    def by_group(self) -> dict[str, dict[str, Difference]]:
        metrics = ["recall", "precision"] if self.positive else ["accuracy"]
        a, b = ({} if "accuracy" in self.left_out else x.strict.by_group for x in (self.a, self.b))
        return {name: {x: self._difference(a[name], b[name], x) for x in metrics} for name in a}

    def conclusion(self) -> list[str]:
        """The counts first, and then whether luck could explain the gap."""
        said = [] if "accuracy" in self.left_out else [self._counts()]
        known = [d for d in self.differences.values() if not math.isnan(d.value)]
        said += map(self._verdict, known[:1])
        if area := next((d for d in known[1:] if d.metric == "roc_auc"), None):
            said.append(self._verdict(area))
            if _winner(known[0]) not in (None, _winner(area)):
                said.append(_("So the lead in the counts may come only from the thresholds."))
        for group, found in self.by_group.items():  # whose result the totals do not show
            said += [
                _("In the group {group}:", group=quoted(group)) + " " + self._verdict(d)
                for x, d in found.items()
                if _winner(d, tries=len(self.by_group)) not in (None, _winner(self.differences[x]))
            ]
        return [*said, *dict.fromkeys(why for x, why in self.left_out.items() if x not in AREAS)]

    def tables(self) -> dict[str, Table]:
        head = ["", "A", "B", "A − B", _("p-value")]  # their names would not fit a phone
        names = {"a": quoted(self.a.name), "b": quoted(self.b.name)}
        notes = [f"{x.upper()} = {names[x]}: {how_applied(getattr(self, x))}" for x in names]
        notes += dict.fromkeys(why for x, why in self.left_out.items() if x in AREAS)
        if self.a.refused is not None:
            notes.append(_("Here a refusal counts as a wrong answer."))
        notes.append(_("In brackets is the {percent:g}% interval.", percent=95))
        overall = [_row(d) for d in self.differences.values()]
        groups = [_row(d, x) for x, found in self.by_group.items() for d in found.values()]
        tables = {
            _("{a} beside {b}", **names): Table(head, overall, notes),
            _("{a} beside {b}, by group", **names): Table(head, groups),
        }
        return {heading: table for heading, table in tables.items() if table.rows}

    def numbers(self) -> dict[str, Any]:
        a, b = self.a.strict, self.b.strict
        present = [x for x in self.metrics if all(_answers(m, x) is not None for m in (a, b))]
        metrics = _as_numbers({x: self._untested(a, b, x) for x in present}, value=None)
        return {
            "threshold": self.b.threshold,
            "flip": self.b.flip,
            "conclusion": self.conclusion(),
            "metrics": metrics | _as_numbers(self.differences) or None,
            "left_out": self.left_out,
            "groups": {name: _as_numbers(x) for name, x in self.by_group.items()} or None,
        }

    def _obstacles(self, metric: str) -> Iterator[str]:
        for model, keyword in (self.a, "threshold"), (self.b, "against_threshold"):
            name = quoted(model.name)
            if ranks_backwards(model.answered):
                yield _("{name} seems to be the wrong way round, and is not compared.", name=name)
            elif metric in AREAS and model.strict.scores is None:
                yield _("{name} does not have a score for every example.", name=name)
            elif metric not in AREAS and (model.is_flagged is None or not model.threshold_suits):
                yield _("To compare counts, set {option}.", option=option(keyword))

    def _difference(self, a: Model, b: Model, metric: str) -> Difference:
        if a.weights is not None:
            return self._untested(a, b, metric)
        if metric == "cost":
            return self._untested(a, b, metric, p_value=self._luck_in_cost(a, b))
        columns = a.is_positive, _answers(a, metric), _answers(b, metric)
        with quietly():
            if a.units is not None:
                return difference_by_unit(*columns, a.units, metric, LEVEL)
            return difference(*columns, metric, level=LEVEL)

    def _untested(self, a: Model, b: Model, metric: str, p_value: float = math.nan) -> Difference:
        if self.costs and metric == "cost":
            x, y = (model.matrix.cost(**self.costs) for model in (a, b))
        else:
            x, y = (getattr(m.curve if metric in AREAS else m.matrix, metric) for m in (a, b))
        test: dict[str, Any] = {"p_value": p_value, "method": "swaps" if p_value >= 0 else ""}
        return Difference(metric=metric, a=x, b=y, interval=NO_INTERVAL, level=LEVEL, **test)

    def _luck_in_cost(self, a: Model, b: Model) -> float:
        """How often the gap is as wide, if a coin swaps the two answers on each example or unit."""
        assert self.costs
        prices = np.where(a.is_positive, self.costs["fn_cost"], self.costs["fp_cost"])
        gaps = prices * (a.is_flagged != a.is_positive) - prices * (b.is_flagged != a.is_positive)
        gaps = gaps if a.units is None else np.bincount(a.units, gaps)
        sizes, counts = np.unique(abs(gaps), return_counts=True)
        random, tossed = np.random.RandomState(0), np.zeros(TOSSES)
        for size, times in zip(sizes, counts, strict=True):
            tossed += size * (2 * random.binomial(times, 0.5, TOSSES) - times)
        return float(1 + (abs(tossed) >= abs(gaps.sum()) * (1 - 1e-9)).sum()) / (1 + TOSSES)

    def _counts(self) -> str:
        a, b = self.a.strict.matrix, self.b.strict.matrix
        blanks = {"a": quoted(self.a.name), "b": quoted(self.b.name), "all": count(a.tp + a.fn)}
        blanks |= {"x": count(a.tp), "y": count(b.tp)}
        if self.positive is None:
            return _("{a} is right about {x} of {all} examples, against {y} for {b}.", **blanks)
        return _(
            "{a} finds {x} of {all} positives ({label}), against {y} for {b}, "
            "with {fp} false alarms against {other}.",
            **blanks | {"label": quoted(self.positive), "fp": count(a.fp), "other": count(b.fp)},
        )

    def _verdict(self, d: Difference) -> str:
        title, x, y = _row(d)[:3]
        a, b = quoted(self.a.name), quoted(self.b.name)
        a, b, x, y = (a, b, x, y) if _leader(d) == "a" else (b, a, y, x)
        blanks = {"metric": title, "a": a, "b": b, "x": x, "y": y}
        values = _("{metric} is {x} for {a} and {y} for {b}.", **blanks)
        p = ("= " + chance(d.p_value)).replace("= <", "<")
        if math.isnan(d.p_value):
            luck = Phrase("Weighted examples cannot tell whether that is more than luck.")
        elif _winner(d):
            luck = Phrase(
                "Luck is unlikely to explain the gap (p {p}): {a} is better by this measure."
            )
        else:
            luck = Phrase("Luck could explain such a gap (p {p}).")
        return f"{values} {_(luck, p=p, a=a)}" if d.value else values


def how_applied(model: Model) -> str:
    """How a column became this model's answers."""
    said = [_("Each score s was read as {flip}.", flip=model.flip)] if model.flip else []
    if model.threshold is not None:
        threshold = repr(model.threshold).removesuffix(".0")
        said.append(_("A score of {threshold} or more is positive.", threshold=threshold))
    elif model.is_flagged is not None:
        said.append(_("The predictions are those in the file."))
    return " ".join(said) or _("Only the order of the scores is used.")


def _leader(d: Difference) -> str:
    return "b" if (d.value > 0 if d.metric == "cost" else d.value < 0) else "a"


def _winner(d: Difference, tries: int = 1) -> str | None:
    """The leader, if luck alone would seldom give such a gap, even in so many tries."""
    is_clear = d.p_value * tries < 1 - LEVEL and not d.interval[0] <= 0 <= d.interval[1]
    return _leader(d) if is_clear else None


def _answers(model: Model, metric: str) -> Any:
    return model.scores if metric in AREAS else model.is_flagged


def _as_numbers(found: Mapping[str, Difference], **changes: None) -> dict[str, Any]:
    keys = "value", "a", "b", "interval", "p_value", "method"
    return {x: {key: getattr(d, key) for key in keys} | changes for x, d in found.items()}


def _row(d: Difference, group: str = "") -> list[str]:
    p_value = "" if math.isnan(d.p_value) else chance(d.p_value)
    if d.metric == "cost":
        return [_("Cost"), count(d.a), count(d.b), "-" * (d.a < d.b) + count(abs(d.value)), p_value]
    gap = with_interval(d.value, d.interval) if p_value else number(d.value)
    title = f"{shown(group)}: " * bool(group) + title_of(d.metric)
    return [title, number(d.a), number(d.b), gap, p_value]
