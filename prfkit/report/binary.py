"""The report on two classes."""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property, partial
from typing import Any, ClassVar

from ..calibration import Calibration, brier_score_loss, calibration_table, log_loss
from ..confusion import ConfusionMatrix, matrix_table
from ..counts import AREAS, CELLS, title_of, value_of
from ..curves import Sweep
from ..inputs import Array
from ..text import Phrase, _
from ..text.cells import quoted
from ..text.names import count, number
from ..text.tables import Table
from ..units import UnitCalibration, UnitCurve
from .cautions import of_two_classes
from .comparison import LEVEL, NO_INTERVAL, how_applied
from .forms import REPORTED, Chart, Forms, interval_of, measured, span
from .models import are_probabilities, quietly

USUAL = ["accuracy", "precision", "recall", "f1"]
GOALS = {
    "best_f1": Phrase("Highest F1"),
    "best_f2": Phrase("Highest F2 (misses matter more)"),
    "recall_90": Phrase("Recall of 0.9 or more"),
    "precision_90": Phrase("Precision of 0.9 or more"),
    "lowest_cost": Phrase("Lowest cost"),
}


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Report(Forms):
    """The findings on one file. Print it, or take `html()` or `as_dict()`."""

    COMPARED: ClassVar = ["f1", "accuracy", "precision", "recall", *AREAS]
    BY_GROUP: ClassVar = ["prevalence", "precision", "recall", "false_positive_rate"]
    prevalence: float | None = None  # where the classifier will be used

    @property
    def matrix(self) -> ConfusionMatrix:
        return self.model.matrix

    @property
    def curve(self) -> Sweep | None:
        return self.model.curve

    @cached_property
    def intervals(self) -> dict[str, tuple[float, float]]:
        found, x = {metric: interval_of(self.matrix, metric) for metric in REPORTED}, self.model
        if not x.curve or x.scores is None or x.weights is not None:
            return found | dict.fromkeys(AREAS, NO_INTERVAL)
        curve = x.curve if x.units is None else UnitCurve(x.is_positive, x.scores, x.units)
        return found | {area: curve.interval(area, LEVEL) for area in AREAS}

    @cached_property
    def thresholds(self) -> dict[str, float]:
        """A threshold for each goal; nan where none meets it, or there is nothing to choose."""
        found = {goal: math.nan for goal in GOALS if self.costs or goal != "lowest_cost"}
        if self.curve and 0 < self.matrix.prevalence < 1:
            found["best_f1"] = self.curve.best_threshold()
            found["best_f2"] = self.curve.best_threshold(beta=2)
            found["recall_90"] = self.curve.threshold_for_recall(0.9)
            with suppress(ValueError):  # these scores never reach that precision
                found["precision_90"] = self.curve.threshold_for_precision(0.9)
            if self.costs:
                found["lowest_cost"] = self.curve.cheapest_threshold(**self.costs)
        return found

    @cached_property
    def calibration(self) -> tuple[Calibration, dict[str, float]] | None:
        """The bins, and the Brier score and log loss, where the scores could be probabilities."""
        x = self.model
        if x.scores is None or not are_probabilities(x.scores) or self.matrix.prevalence in (0, 1):
            return None
        columns = x.is_positive, x.scores.clip(0, 1)  # rounding may have taken one just past
        with quietly():
            bins = calibration_table(*columns, sample_weight=x.weights)
            if x.units is not None:
                bins = UnitCalibration(**vars(bins), examples=(*columns, x.units))
            return bins, {
                "brier_score": brier_score_loss(*columns, sample_weight=x.weights),
                "log_loss": log_loss(*columns, sample_weight=x.weights),
            }

    def _cautions(self) -> list[str]:
        return list(of_two_classes(self.matrix))

    def _numbers(self) -> dict[str, Any]:
        cm, calibration, cost = self.matrix, None, None
        if self.calibration:
            bins, losses = self.calibration
            lists = {x: getattr(bins, x).tolist() for x in ("predicted", "observed", "counts")}
            calibration = losses | lists
        if self.costs:
            cost = {**self.costs, "total": cm.cost(**self.costs), "lowest": math.nan}
            if self.curve and not math.isnan(cheapest := self.thresholds["lowest_cost"]):
                cost["lowest"] = self.curve.at(cheapest).cost(**self.costs)
        return measured(cm) | {
            **{area: getattr(self.curve, area, None) for area in AREAS},
            "intervals": self.intervals,
            "baselines": {
                "always_negative": measured(cm.always_negative()),
                "always_positive": measured(cm.always_positive()),
            },
            "suggested_thresholds": self.thresholds if self.curve else None,
            "calibration": calibration,
            "cost": cost,
            "at_prevalence": self.prevalence and measured(cm.at_prevalence(self.prevalence)),
        }

    def _tables(self) -> dict[str, Table]:
        cm = self.matrix
        positive = _("Positive means {label}.", label=quoted(str(self.positive)))
        baselines = {
            _("This classifier"): cm,
            _("Always negative"): cm.always_negative(),
            _("Always positive"): cm.always_positive(),
        }
        notes = [f"{positive} {how_applied(self.model)}"]
        tables = {
            _("Confusion matrix"): replace(matrix_table(cm), notes=notes),
            _("Metrics"): self._metrics(),
            _("Beside doing nothing"): self._side_by_side(baselines, USUAL),
        }
        if self.prevalence:
            both = {_("In this file"): cm, _("Expected"): cm.at_prevalence(self.prevalence)}
            note = _("This assumes that recall and specificity stay the same.")
            table = self._side_by_side(both, ["prevalence", *USUAL, "npv"], note)
            tables[_("At another prevalence")] = table
        if self.curve and 0 < cm.prevalence < 1:
            tables[_("Suggested thresholds")] = self._suggestions(self.curve)
        if self.calibration:
            bins, losses = self.calibration
            note = _(
                "If the scores are probabilities, the last two columns should agree. "
                "The Brier score is {brier_score}, and the log loss {log_loss}; 0 is perfect.",
                **{name: number(loss) for name, loss in losses.items()},
            )
            table = bins.table()
            tables[_("Calibration")] = replace(table, notes=[*table.notes, note])
        return tables

    def _metrics(self) -> Table:
        values = {metric: value_of(self.matrix, metric) for metric in REPORTED}
        notes = [self.matrix.explain(x).reason() for x in REPORTED if math.isnan(values[x])]
        values |= {area: getattr(self.curve, area) for area in AREAS if self.curve}
        rows = [[title_of(x), number(values[x]), span(self.intervals[x])] for x in values]
        return Table(["", _("Value"), _("95% confidence interval")], rows, notes)

    def _side_by_side(
        self, matrices: Mapping[str, ConfusionMatrix], metrics: Sequence[str], *notes: str
    ) -> Table:
        """A column for each matrix: a row for each would outgrow a page if the counts are large."""
        every = matrices.values()
        rows = [[cell.upper(), *(count(getattr(cm, cell)) for cm in every)] for cell in CELLS]
        rows += [[title_of(x), *(number(value_of(cm, x)) for cm in every)] for x in metrics]
        if self.costs:
            rows.append([_("Cost"), *(count(cm.cost(**self.costs)) for cm in every)])
            fp, fn = map(count, self.costs.values())
            notes += (_("A false alarm costs {fp}, and a miss {fn}.", fp=fp, fn=fn),)
        return Table(["", *matrices], rows, notes)

    def _suggestions(self, curve: Sweep) -> Table:
        metrics, rows = ("precision", "recall", "f1"), []
        head = ["", _("Threshold"), *map(title_of, metrics), *[_("Cost")] * bool(self.costs)]
        for goal, threshold in self.thresholds.items():
            if math.isnan(threshold):
                rows.append([_(GOALS[goal]), _("not reached"), *[""] * (len(head) - 2)])
                continue
            cm, short = curve.at(threshold), repr(shortest(threshold, curve.thresholds))
            short = short.removesuffix(".0") if cm.tp + cm.fp else _("Flag nothing")
            rows.append([_(GOALS[goal]), short, *(number(value_of(cm, x)) for x in metrics)])
            rows[-1] += [count(cm.cost(**self.costs))] if self.costs else []
        note = _(
            "These were chosen on this file, so they flatter it. Test your choice on other data."
        )
        return Table(head, rows, [note])

    def _charts(self) -> list[Chart]:
        from .. import plots

        of = f"{self.model.name}: " * bool(self.comparisons)
        charts = [Chart(of + _("Confusion matrix"), partial(plots.matrix, self.matrix), (4.4, 3))]
        if self.curve and 0 < self.matrix.prevalence < 1:
            drawn = [self.model, *(x.b for x in self.comparisons if "roc_auc" not in x.left_out)]
            curves = {model.name: model.curve for model in drawn if model.curve}
            marks = [model.threshold if model.threshold_suits else None for model in drawn]
            size = (5.8 if len(drawn) == 1 else 7, max(3.4, 0.5 * len(drawn)))
            charts += [
                Chart(_("ROC curve"), partial(plots.roc_curve, curves, marks), size),
                Chart(_("Precision–recall curve"), partial(plots.pr_curve, curves, marks), size),
            ]
        if self.calibration:
            bins = {self.model.name: self.calibration[0]}
            charts.append(Chart(_("Calibration"), partial(plots.calibration, bins)))
        return charts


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
