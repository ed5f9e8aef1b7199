"""The report on two classes."""

from functools import partial
from typing import Any

from ..text import _
from ..text.tables import Table
from .cautions import cautions, doubts
from .charts import Chart
from .findings import Findings
from .forms import Forms
from .tables import shortest, tables


class Report(Findings, Forms):
    """The findings on one file. Print it, or take `html()` or `as_dict()`."""

    def __repr__(self) -> str:
        return f"<Report on {self.data.name}: {self.matrix!r}>"

    def _doubts(self) -> list[str]:
        return doubts(self)

    def _cautions(self) -> list[str]:
        return cautions(self)

    def _tables(self) -> dict[str, Table]:
        return tables(self)

    def _settings(self) -> dict[str, Any]:
        return {"positive": self.positive, "threshold": self.threshold, "flip": self.flip}

    def _charts(self) -> list[Chart]:
        from .. import plots

        curve, threshold = self.curve, self.threshold
        charts = [Chart(_("Confusion matrix"), partial(plots.matrix, self.matrix), (4.4, 3))]
        if curve and self.has_both_classes:
            charts += [
                Chart(_("ROC curve"), partial(plots.roc_curve, curve, threshold)),
                Chart(_("Precision–recall curve"), partial(plots.pr_curve, curve, threshold)),
                Chart(
                    _("Precision and recall at every threshold"),
                    partial(plots.tradeoff, curve, threshold),
                ),
            ]
            if self.costs:
                cheapest = shortest(self.suggested_thresholds["lowest_cost"], curve.thresholds)
                fp_cost, fn_cost = self.costs.values()
                draw = partial(plots.cost_curve, curve, fp_cost, fn_cost, cheapest)
                charts.append(Chart(_("Cost"), draw, (7, 3.4)))
        if self.calibration:
            bins = {_("This classifier"): self.calibration[0]}
            charts.append(Chart(_("Calibration"), partial(plots.calibration, bins)))
        return charts
