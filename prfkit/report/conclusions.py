"""Comparisons in words and in tables."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from ..comparison import METHODS, Difference
from ..counts import title_of
from ..files.sheets import quoted, shown
from ..text import _
from ..text.names import chance, number, with_interval
from ..text.tables import Table
from .examples import Examples
from .rivals import Comparison, is_clear

# The sentence quotes the first of these that shows a difference: the broadest come first.
LEADING = ("f1", "roc_auc", "accuracy", "average_precision", "recall", "precision")
MOST_GROUPS_NAMED = 3


def conclusion(found: Comparison) -> list[str]:
    """Which is better, at what, by how much and how surely; or why that cannot be said."""
    names = {"a": quoted(found.a.name), "b": quoted(found.b.name)}
    known = [d for d in found.differences if not math.isnan(d.value)]
    known.sort(key=lambda d: LEADING.index(d.metric))
    if not known:
        return [" ".join([_("{a} and {b} cannot be compared yet.", **names), *_left_out(found)])]
    clear = [d for d in known if is_clear(d)]
    sides = dict.fromkeys(d.value > 0 for d in clear)
    sentences = [_win(found, [d for d in clear if (d.value > 0) == side]) for side in sides]
    if len(sides) == 2:
        sentences.append(_("So the choice depends on which of these matters more to you."))
    if not sides:
        lead = known[0]
        values = {"metric": title_of(lead.metric), "x": number(lead.a), "y": number(lead.b)}
        sentences.append(
            _(
                "These examples cannot tell whether {a} or {b} is better: {metric} is {x} against "
                "{y}, a difference of {gap}, with p {p}.",
                gap=with_interval(lead.value, lead.interval),
                p=_p(lead),
                **names,
                **values,
            )
            if lead.method
            else _(
                "{metric} is {x} for {a} and {y} for {b}. "
                "Weighted examples cannot tell whether that is more than luck.",
                **names,
                **values,
            )
        )
    if "accuracy" in found.left_out:
        sentences.append(_("Their yes/no answers were not compared."))
        sentences.append(found.left_out["accuracy"])
    return [" ".join(sentences), *_exceptions(found, set(sides))]


def best_of_many(every: Sequence[Comparison]) -> Iterator[str]:
    if len(every) < 2:
        return
    for metric in LEADING:
        pairs = [(c, d) for c in every for d in c.differences if d.metric == metric]
        values = {c.a.name: d.a for c, d in pairs} | {c.b.name: d.b for c, d in pairs}
        if len(pairs) == len(every) and not any(map(math.isnan, values.values())):
            top = max(values.values())
            yield _(
                "The highest {metric} here is {value}, of {names}.",
                metric=title_of(metric),
                value=number(top),
                names=quoted(*(name for name, value in values.items() if value == top)),
            )
            break
    yield _(
        "The best of many flatters: among {count} models, the one that comes first was probably "
        "also lucky, and the p-values do not allow for that. Test your choice on new examples.",
        count=len(every) + 1,
    )


def comparison_tables(every: Sequence[Comparison]) -> dict[str, Table]:
    tables = {}
    for found in every:
        names = {"a": quoted(found.a.name), "b": quoted(found.b.name)}
        notes = [_applied(found.a), _applied(found.b), *_left_out(found)]
        rows = [(title_of(d.metric), d) for d in found.differences]
        tables[_("{a} beside {b}", **names)] = _table(found, rows, notes)
        if rows := [
            (f"{shown(group)}: {title_of(d.metric)}", d)
            for group, differences in found.by_group.items()
            for d in differences
        ]:
            note = _("Among many groups, one may show a difference by luck.")
            tables[_("{a} beside {b}, by group", **names)] = _table(found, rows, [note])
    return tables


def written(threshold: float) -> str:
    return repr(threshold).removesuffix(".0")


def _p(d: Difference) -> str:
    return ("= " + chance(d.p_value)).replace("= <", "<")


def _ranked(found: Comparison, d: Difference) -> dict[str, str]:
    """The blanks of a sentence that names the better model first."""
    winner, loser = (found.a, found.b) if d.value > 0 else (found.b, found.a)
    low, high = sorted(map(abs, d.interval))
    return {
        "winner": quoted(winner.name),
        "loser": quoted(loser.name),
        "metric": title_of(d.metric),
        "x": number(max(d.a, d.b)),
        "y": number(min(d.a, d.b)),
        "gap": number(abs(d.value)),
        "low": number(low),
        "high": number(high),
        "p": _p(d),
    }


def _win(found: Comparison, wins: list[Difference]) -> str:
    sentence = _(
        "{winner} is better than {loser} in {metric}: {x} against {y}, a lead of {gap} "
        "(95% interval {low} to {high}, p {p}).",
        **_ranked(found, wins[0]),
    )
    others = ", ".join(title_of(d.metric) for d in wins[1:])
    return sentence + (" " + _("It is also better in {metrics}.", metrics=others)) * bool(others)


def _exceptions(found: Comparison, winners: set[bool]) -> Iterator[str]:
    """Groups whose clear result the totals do not show."""
    against = [
        (group, d)
        for group, differences in found.by_group.items()
        for d in differences
        if is_clear(d, tries=len(found.by_group)) and {d.value > 0} != winners
    ]
    for group, d in sorted(against, key=lambda pair: pair[1].p_value)[:MOST_GROUPS_NAMED]:
        yield _(
            "In the group {group}, {loser} is worse than {winner} in {metric}: "
            "{y} against {x} (p {p}).",
            group=quoted(group),
            **_ranked(found, d),
        )


def _left_out(found: Comparison) -> Iterator[str]:
    for reason in dict.fromkeys(found.left_out.values()):
        metrics = ", ".join(title_of(x) for x, why in found.left_out.items() if why == reason)
        yield _("Left out: {metrics}.", metrics=metrics) + f" {reason}"


def _applied(model: Examples) -> str:
    """How a column became this model's answers."""
    parts = [f"{quoted(model.name)}:"]
    if model.flip:
        parts.append(_("Each score s was read as {flip}.", flip=model.flip))
    if model.threshold is not None:
        threshold = written(model.threshold)
        parts.append(_("A score of {threshold} or more is positive.", threshold=threshold))
    elif model.is_flagged is not None:
        parts.append(_("The predictions are those in the file."))
    else:
        parts.append(_("Only the order of the scores is used."))
    if model.refused is not None:
        share = number(float(1 - np.average(model.refused, weights=model.weights)))
        parts.append(
            _("It answered a share of {share}; here a refusal counts as wrong.", share=share)
        )
    return " ".join(parts)


def _table(found: Comparison, rows: list[tuple[str, Difference]], notes: list[str]) -> Table:
    if not rows:
        return Table(None, [], notes)
    head = ["", found.a.name, found.b.name, _("Difference"), _("p-value")]
    body = [[title, number(d.a), number(d.b), *_verdict(d)] for title, d in rows]
    methods = {d.metric: d.method for _title, d in rows if not math.isnan(d.p_value)}
    if not methods:
        return Table(head[:4], [row[:4] for row in body], notes)
    reading = _(
        "In brackets is the 95% interval of the difference. Where it holds 0, these examples do "
        "not show which model is better, nor that the two are equally good."
    )
    tests = (
        ", ".join(title_of(x) for x in methods if methods[x] == method) + f": {METHODS[method]}"
        for method in dict.fromkeys(methods.values())
    )
    return Table(head, body, [*notes, reading, "; ".join(tests)])


def _verdict(d: Difference) -> list[str]:
    if math.isnan(d.p_value):
        return [number(d.value), ""]
    return [with_interval(d.value, d.interval), chance(d.p_value)]
