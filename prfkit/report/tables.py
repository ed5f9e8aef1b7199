"""A report's tables, in the reader's language."""

import math
from dataclasses import replace

from ..confusion import compare
from ..counts import value_of
from ..curves import Sweep
from ..files.headers import CONTENTS
from ..files.sheets import quoted
from ..text import Phrase, _
from ..text.formulas import Explanation
from ..text.names import number, title_of
from ..text.tables import Table, matrix_table
from .findings import Findings

GOALS = {
    "best_f1": Phrase("Highest F1"),
    "best_f2": Phrase("Highest F2 (misses matter more)"),
    "recall_90": Phrase("Recall of 0.9 or more"),
    "precision_90": Phrase("Precision of 0.9 or more"),
}


def tables(found: Findings) -> dict[str, Table]:
    """Each table under its heading."""
    shown = {
        _("Confusion matrix"): replace(matrix_table(found.matrix), notes=[_source(found)]),
        _("Metrics"): _metrics(found),
        _("Beside doing nothing"): compare(
            found.matrix, ("accuracy", "precision", "recall", "f1"), baselines=True
        ),
    }
    if found.curve:
        shown[_("Areas under the curves")] = _areas(found.curve, found.matrix.prevalence)
        if 0 < found.matrix.prevalence < 1:
            shown[_("Suggested thresholds")] = _thresholds(found, found.curve)
    return shown | {_("How the file was read"): _assumptions(found)}


def _source(found: Findings) -> str:
    label = quoted(found.positive)
    if found.threshold is None:
        return _("Positive means {label}. The predictions are those in the file.", label=label)
    return _(
        "Positive means {label}. A score of {threshold} or more is predicted positive.",
        label=label,
        threshold=_exact(found.threshold),
    )


def _exact(threshold: float) -> str:
    """Every digit, because a rounded threshold may give other counts."""
    return repr(threshold).removesuffix(".0")


def _metrics(found: Findings) -> Table:
    rows = [
        [
            title_of(metric),
            number(value_of(found.matrix, metric)),
            "" if math.isnan(low) else _("{low} to {high}", low=number(low), high=number(high)),
        ]
        for metric, (low, high) in found.intervals.items()
    ]
    reasons = [Explanation(found.matrix, metric).reason() for metric in found.intervals]
    return Table(["", _("Value"), _("95% confidence interval")], rows, list(filter(None, reasons)))


def _areas(curve: Sweep, prevalence: float) -> Table:
    rows = [
        ["ROC AUC", number(curve.roc_auc), "0.5"],
        [_("Average precision"), number(curve.average_precision), number(prevalence)],
    ]
    return Table(["", _("Value"), _("No skill")], rows, curve._why_undefined())


def _thresholds(found: Findings, curve: Sweep) -> Table:
    metrics, rows = ("precision", "recall", "f1"), []
    for goal, threshold in found.suggested_thresholds.items():
        if math.isnan(threshold):
            rows.append([_(GOALS[goal]), _("not reached"), "", "", ""])
        else:
            values = [number(value_of(curve.at(threshold), metric)) for metric in metrics]
            rows.append([_(GOALS[goal]), _exact(threshold), *values])
    note = _("These were chosen on this file, so they flatter it. Test your choice on other data.")
    return Table(["", _("Threshold"), *map(title_of, metrics)], rows, [note])


def _assumptions(found: Findings) -> Table:
    data = found.data
    rows = [[_("Rows counted"), f"{found.matrix.total:,}"]]
    if data.encoding:
        rows.append([_("Encoding"), data.encoding])
    if data.sheet:
        rows.append([_("Sheet"), quoted(data.sheet)])
    for role, contents in CONTENTS.items():
        name = quoted(data.columns[role]) if role in data.columns else _("none")
        rows.append([_("Column of {contents}", contents=_(contents)), name])
    if data.unused:
        rows.append([_("Columns not used"), quoted(*data.unused, most=5)])
    negative = [label for label in data.labels.values() if label != found.positive]
    rows.append([_("Positive label"), quoted(found.positive)])
    rows.append([_("Negative label"), quoted(*negative) or _("none")])
    return Table(None, rows)
