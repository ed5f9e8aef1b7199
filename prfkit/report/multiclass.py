"""The report on three or more classes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np

from ..confusion import ConfusionMatrix
from ..counts import CELLS, title_of, value_of
from ..files import FilePredictions
from ..files.options import option
from ..files.sheets import printable, quoted, shown
from ..multiclass import MulticlassMatrix
from ..text import _
from ..text.names import AVERAGES, count, number
from ..text.tables import Table
from .abstention import abstention_numbers, abstention_table
from .cautions import by_unit, weighted
from .charts import Chart
from .checks import FEW, doubts_about
from .examples import Examples
from .findings import REPORTED, groups_of, interval_of, measured
from .forms import Forms, how_read
from .rivals import Comparison
from .tables import groups_table, span

AVERAGED = ("precision", "recall", "f1")
MOST_SHOWN = 12  # classes in the matrix as a table; more would not fit a page
TWO_CLASSES_ONLY = [*CELLS, *REPORTED, "roc_auc", "average_precision", "baselines"]
TWO_CLASSES_ONLY += ["suggested_thresholds", "calibration", "cost", "at_prevalence"]


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class MulticlassReport(Forms):
    """Each class against the rest, and the averages. It has the same forms as a `Report`."""

    data: FilePredictions
    matrix: MulticlassMatrix
    models: Sequence[Examples]  # all positive, and flagged where the prediction is right
    curve: None = None

    def __repr__(self) -> str:
        return f"<Report on {self.data.name}: {self.matrix!r}>"

    @property
    def examples(self) -> Examples:
        return self.models[0].answered

    @cached_property
    def comparisons(self) -> list[Comparison]:
        return [Comparison(self.models[0], rival, ["accuracy"]) for rival in self.models[1:]]

    def numbers(self) -> dict[str, Any]:
        means = {metric: self.matrix.averages(metric) for metric in AVERAGED}
        averages = {how: {metric: means[metric][how] for metric in means} for how in AVERAGES}
        return dict.fromkeys(TWO_CLASSES_ONLY) | {
            "accuracy": self.matrix.accuracy,
            "error_rate": self._right.error_rate,
            "intervals": {"accuracy": interval_of(self._right, "accuracy")},
            "labels": self.matrix.labels,
            "matrix": self.matrix.to_array().tolist(),
            "classes": {label: measured(cm) for label, cm in self.matrix.by_class().items()},
            "averages": averages,
            "abstention": abstention_numbers(self.models[0], only="accuracy"),
            "groups": {
                name: {
                    "accuracy": cm.accuracy,
                    "intervals": {"accuracy": interval_of(cm, "accuracy")},
                }
                for name, cm in groups_of(self.examples).items()
            }
            or None,
        }

    @property
    def _right(self) -> ConfusionMatrix:
        """Right and wrong answers, as a matrix with the same accuracy."""
        return self.examples.matrix

    def _settings(self) -> dict[str, Any]:
        return {"positive": None, "threshold": None, "flip": None}

    def _doubts(self) -> list[str]:
        return [*self.data.notes, *doubts_about(self.models)]

    def _cautions(self) -> list[str]:
        found = [*weighted(self._right), *by_unit(self._right)]
        small = [str(x) for x, cm in self.matrix.by_class().items() if cm.tp + cm.fn < FEW]
        if small and not self.matrix.is_weighted:
            found.append(
                _(
                    "These classes have too few examples to trust their metrics, and each sways "
                    "the macro average as much as any other: {classes}.",
                    classes=quoted(*small, most=5),
                )
            )
        return found

    def _tables(self) -> dict[str, Table]:
        tables = abstention_table(self.models[0], ["accuracy"])
        tables |= {_("Metrics"): self._overall(), _("Each class against the rest"): self._classes()}
        labels, counts = list(map(shown, self.matrix.labels)), self.matrix.to_array()
        if len(labels) <= MOST_SHOWN:
            rows = [[x, *map(count, row)] for x, row in zip(labels, counts.tolist(), strict=True)]
            note = _("Rows are the truth, and columns the predictions.")
            tables[_("Confusion matrix")] = Table(["", *labels], rows, [note])
        np.fill_diagonal(counts, 0)
        worst = np.argsort(-counts, axis=None, kind="stable")[: min(5, np.count_nonzero(counts))]
        pairs = [divmod(int(place), len(labels)) for place in worst]
        if rows := [[labels[i], labels[j], count(counts[i, j].item())] for i, j in pairs]:
            head = [_("Truth"), _("Prediction"), _("Examples")]
            tables[_("Commonest mistakes")] = Table(head, rows)
        if groups := groups_of(self.examples):
            tables[_("By group")] = groups_table(groups, ["accuracy"])
        return tables | how_read(self.data)

    def _overall(self) -> Table:
        label, commonest = max(self.matrix.by_class().items(), key=lambda item: item[1].prevalence)
        interval = span(interval_of(self._right, "accuracy"))
        rows = [
            [title_of("accuracy"), number(self.matrix.accuracy), interval],
            [
                _("Always answering {label}", label=quoted(str(label))),
                number(commonest.always_positive().accuracy),
                "",
            ],
        ]
        return Table(["", _("Value"), _("95% confidence interval")], rows)

    def _classes(self) -> Table:
        classes = self.matrix.by_class()
        rows = [
            [shown(label), count(cm.tp + cm.fn), *(number(value_of(cm, x)) for x in AVERAGED)]
            for label, cm in classes.items()
        ]
        means = [self.matrix.averages(metric) for metric in AVERAGED]
        rows += [[_(x), "", *(number(mean[how]) for mean in means)] for how, x in AVERAGES.items()]
        notes = [
            f"{shown(label)}: {cm.explain(metric).reason()}"
            for label, cm in classes.items()
            for metric in AVERAGED
            if math.isnan(value_of(cm, metric))
        ][:10]
        notes.append(
            _(
                "For one class's intervals and curves, name it with {option}.",
                option=option("positive"),
            )
        )
        return Table([_("Class"), _("Examples"), *map(title_of, AVERAGED)], rows, notes)

    def _charts(self) -> list[Chart]:
        from .. import plots

        names = [printable(str(label)) for label in self.matrix.labels]
        m = MulticlassMatrix(self.matrix.to_array(), names, is_weighted=self.matrix.is_weighted)
        side, height = min(2.4 + 0.35 * len(names), 7.5), 1.7 + 0.32 * min(len(names), 20)
        return [
            Chart(_("Confusion matrix"), partial(plots.class_matrix, m), (side + 1.8, side)),
            Chart(_("Each class against the rest"), partial(plots.averages, m), (7.6, height)),
        ]
