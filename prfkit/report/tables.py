"""The tables of a report on two classes, in the reader's language."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal

from ..calibration import Calibration
from ..confusion import ConfusionMatrix, matrix_table, named_matrices
from ..counts import CELLS, title_of, value_of
from ..curves import Sweep
from ..files.sheets import quoted, shown
from ..formulas import Explanation
from ..inputs import Array, Label
from ..text import Phrase, _
from ..text.names import count, number, with_interval
from ..text.tables import Table
from .conclusions import written
from .findings import USUAL, Findings, interval_of
from .forms import how_read

GOALS = {
    "best_f1": Phrase("Highest F1"),
    "best_f2": Phrase("Highest F2 (misses matter more)"),
    "recall_90": Phrase("Recall of 0.9 or more"),
    "precision_90": Phrase("Precision of 0.9 or more"),
    "lowest_cost": Phrase("Lowest cost"),
}


def tables(found: Findings) -> dict[str, Table]:
    """Each table under its heading."""
    baselines = named_matrices({found.name: found.matrix}, baselines=True)
    every = {
        _("Confusion matrix"): replace(matrix_table(found.matrix), notes=_source(found)),
        _("Metrics"): _metrics(found),
        _("Beside doing nothing"): _side_by_side(baselines, [*CELLS, *USUAL], found.costs),
    }
    if found.expected:
        every[_("At another prevalence")] = _expected(found, found.expected)
    if found.groups:
        metrics = ("prevalence", "precision", "recall", "false_positive_rate")
        every[_("By group")] = groups_table(found.groups, metrics)
    if found.curve:
        every[_("Areas under the curves")] = _areas(found, found.curve)
        if found.has_both_classes:
            every[_("Suggested thresholds")] = _thresholds(found, found.curve)
    if found.calibration:
        every[_("Calibration")] = _calibration(*found.calibration)
    negative = [label for label in found.data.labels.values() if label != found.positive]
    return every | how_read(
        found.data,
        [_("Positive label"), quoted(found.positive)],
        [_("Negative label"), quoted(*negative, most=5) or _("none")],
    )


def shortest(threshold: float, scores: Array) -> float:
    """The shortest decimal that flags the same of these scores.

    >>> import numpy as np
    >>> shortest(0.28655998533028526, np.array([0.28655998533028526, 0.2791]))
    0.28
    """
    below = scores.max(where=scores < threshold, initial=-math.inf)
    for places in range(400 if math.isfinite(threshold) else 0):
        rounded = math.floor(Decimal(repr(threshold)).scaleb(places))
        if (short := float(Decimal(rounded).scaleb(-places))) > below:
            return short
    return threshold


def span(interval: tuple[float, float]) -> str:
    low, high = interval
    return "" if math.isnan(low) else _("{low} to {high}", low=number(low), high=number(high))


def groups_table(groups: Mapping[Label, ConfusionMatrix], metrics: Sequence[str]) -> Table:
    def cell(cm: ConfusionMatrix, metric: str) -> str:
        if cm.is_weighted or metric == "prevalence":
            return number(value_of(cm, metric))
        return with_interval(value_of(cm, metric), interval_of(cm, metric))

    rows = [
        [shown(name), count(cm.total), *(cell(cm, metric) for metric in metrics)]
        for name, cm in groups.items()
    ]
    reasons = (Explanation(cm, metric).reason() for cm in groups.values() for metric in metrics)
    notes = list(dict.fromkeys(filter(None, reasons)))
    if not any(cm.is_weighted for cm in groups.values()):
        notes.append(_("In brackets is the {percent:g}% interval.", percent=95))
        notes.append(_("Two groups may really differ although their intervals overlap."))
    return Table([_("Group"), _("Examples"), *map(title_of, metrics)], rows, notes)


def _source(found: Findings) -> list[str]:
    label = quoted(found.positive)
    if found.threshold is None:
        notes = [_("Positive means {label}. The predictions are those in the file.", label=label)]
    else:
        notes = [
            _(
                "Positive means {label}. A score of {threshold} or more is predicted positive.",
                label=label,
                threshold=written(found.threshold),
            )
        ]
    if found.data.confidence is not None:
        notes.append(
            _("The score is the confidence where the prediction is positive, and else 1 minus it.")
        )
    if found.flip:
        notes.append(
            _("Each score s was read as {flip}. All thresholds are on that scale.", flip=found.flip)
        )
    return notes


def _metrics(found: Findings) -> Table:
    rows = [
        [title_of(metric), number(value_of(found.matrix, metric)), span(interval)]
        for metric, interval in found.intervals.items()
    ]
    reasons = [Explanation(found.matrix, metric).reason() for metric in found.intervals]
    head, width = ["", _("Value"), _("95% confidence interval")], 3 - found.matrix.is_weighted
    return Table(head[:width], [row[:width] for row in rows], list(filter(None, reasons)))


def _side_by_side(
    matrices: Mapping[str, ConfusionMatrix], names: Sequence[str], costs: dict[str, float] | None
) -> Table:
    """A column for each matrix: a row for each would outgrow a page once the counts are large."""
    rows = [
        [name.upper(), *(count(getattr(cm, name)) for cm in matrices.values())]
        if name in CELLS
        else [title_of(name), *(number(value_of(cm, name)) for cm in matrices.values())]
        for name in names
    ]
    notes = [
        f"{name}: {reason}"
        for name, cm in matrices.items()
        for metric in names
        if metric not in CELLS and (reason := Explanation(cm, metric).reason())
    ]
    if costs:
        rows.append([_("Cost"), *(count(cm.cost(**costs)) for cm in matrices.values())])
        fp, fn = map(count, costs.values())
        notes.append(_("A false alarm costs {fp}, and a miss {fn}.", fp=fp, fn=fn))
    return Table(["", *matrices], rows, notes)


def _expected(found: Findings, expected: ConfusionMatrix) -> Table:
    matrices = {_("In this file"): found.matrix, _("Expected"): expected}
    table = _side_by_side(matrices, ["prevalence", *USUAL, "specificity", "npv"], found.costs)
    note = _(
        "This assumes that recall and specificity stay the same. "
        "Every other table and figure is at this file's prevalence."
    )
    return replace(table, notes=[*table.notes, note])


def _areas(found: Findings, curve: Sweep) -> Table:
    no_skill = {"roc_auc": 0.5, "average_precision": found.matrix.prevalence}
    rows = [["", _("Value"), _("No skill"), _("95% confidence interval")]] + [
        [title_of(area), number(getattr(curve, area)), number(no_skill[area]), span(interval)]
        for area, interval in found.area_intervals.items()
    ]
    head, *body = (row[: 4 - curve.is_weighted] for row in rows)
    notes = list(curve._why_undefined())
    if found.has_both_classes and not found.calibration:
        low, high = curve.thresholds[-1], curve.thresholds[0]
        notes.append(
            _(
                "There is no calibration, since scores from {low:g} to {high:g} are not "
                "probabilities.",
                low=low,
                high=high,
            )
        )
    return Table(head, body, notes)


def _calibration(bins: Calibration, losses: dict[str, float]) -> Table:
    note = _(
        "If the scores are probabilities, the last two columns should agree. "
        "The Brier score is {brier}, and the log loss {loss}; 0 is perfect.",
        brier=number(losses["brier_score"]),
        loss=number(losses["log_loss"]),
    )
    table = bins.table()
    return replace(table, notes=[*table.notes, note])


def _thresholds(found: Findings, curve: Sweep) -> Table:
    metrics, rows = ("precision", "recall", "f1"), []
    head = ["", _("Threshold"), *map(title_of, metrics), *[_("Cost")] * bool(found.costs)]
    for goal, threshold in found.suggested_thresholds.items():
        if math.isnan(threshold):
            rows.append([_(GOALS[goal]), _("not reached"), *[""] * (len(head) - 2)])
            continue
        cm, short = curve.at(threshold), written(shortest(threshold, curve.thresholds))
        values = [number(value_of(cm, metric)) for metric in metrics]
        values += [count(cm.cost(**found.costs))] if found.costs else []
        rows.append([_(GOALS[goal]), short if cm.tp + cm.fp else _("Flag nothing"), *values])
    note = _("These were chosen on this file, so they flatter it. Test your choice on other data.")
    return Table(head, rows, [note])
