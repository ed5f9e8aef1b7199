"""The report on two classes."""

from functools import partial
from typing import Any

from ..text import _
from ..text.tables import Table
from .abstention import abstention_numbers, abstention_table
from .cautions import cautions
from .charts import Chart
from .checks import doubts_about
from .findings import USUAL, Findings
from .forms import Forms
from .tables import shortest, tables


class Report(Findings, Forms):
    """The findings on one file. Print it, or take `html()` or `as_dict()`."""

    def __repr__(self) -> str:
        return f"<Report on {self.data.name}: {self.matrix!r}>"

    def _doubts(self) -> list[str]:
        return [*self.data.notes, *doubts_about(self.models)]

    def _cautions(self) -> list[str]:
        return cautions(self)

    def _tables(self) -> dict[str, Table]:
        return abstention_table(self.models[0], [*USUAL, "specificity"]) | tables(self)

    def numbers(self) -> dict[str, Any]:
        return self._measures() | {"abstention": abstention_numbers(self.models[0])}

    def _settings(self) -> dict[str, Any]:
        return {"positive": self.positive, "threshold": self.threshold, "flip": self.flip}

    def _charts(self) -> list[Chart]:
        from .. import plots

        curve, threshold = self.curve, self.threshold
        of = f"{self.name}: " * bool(self.comparisons)
        charts = [Chart(of + _("Confusion matrix"), partial(plots.matrix, self.matrix), (4.4, 3))]
        if curve and self.has_both_classes:
            drawn = [self.examples]
            drawn += [x.b for x in self.comparisons if "roc_auc" not in x.left_out]
            curves = {model.name: model.curve for model in drawn if model.curve}
            # A threshold that may not suit its model is not marked.
            unsuited = [x.b for x in self.comparisons if "accuracy" in x.left_out]
            marks = [None if model in unsuited else model.threshold for model in drawn]
            size = (5.8 if len(drawn) == 1 else 7, max(3.4, 0.5 * len(drawn)))
            charts += [
                Chart(_("ROC curve"), partial(plots.roc_curve, curves, marks), size),
                Chart(_("Precision–recall curve"), partial(plots.pr_curve, curves, marks), size),
                Chart(
                    of + _("Precision and recall at every threshold"),
                    partial(plots.tradeoff, curve, threshold),
                ),
            ]
            if self.costs:
                cheapest = shortest(self.suggested_thresholds["lowest_cost"], curve.thresholds)
                fp_cost, fn_cost = self.costs.values()
                draw = partial(plots.cost_curve, curve, fp_cost, fn_cost, cheapest)
                charts.append(Chart(of + _("Cost"), draw, (7, 3.4)))
        if self.calibration:
            bins = {self.name: self.calibration[0]}
            charts.append(Chart(_("Calibration"), partial(plots.calibration, bins)))
        return charts
