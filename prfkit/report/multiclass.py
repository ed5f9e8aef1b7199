"""The report on three or more classes."""

from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, ClassVar

import numpy as np

from ..counts import AREAS, CELLS, title_of, value_of
from ..files.tables import say
from ..multiclass import MulticlassMatrix
from ..text import _
from ..text.cells import printable, quoted, shown
from ..text.names import AVERAGES, count, number
from ..text.tables import Table
from .cautions import FEW
from .forms import REPORTED, Chart, Forms, interval_of, measured, span

AVERAGED = ("precision", "recall", "f1")
MOST_SHOWN = 12  # classes in the matrix as a table; more would not fit a page
TWO_CLASSES_ONLY = ["baselines", "suggested_thresholds", "calibration", "cost", "at_prevalence"]


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class MulticlassReport(Forms):
    """Each class against the rest, and the averages. It has the same forms as a `Report`."""

    COMPARED: ClassVar = ["accuracy"]
    BY_GROUP: ClassVar = ["accuracy"]
    curve: None = None

    @cached_property
    def matrix(self) -> MulticlassMatrix:
        data, places, weights = self.data, self.model.places, self.model.weights
        assert data.y_pred is not None
        columns = data.y_true[places], data.y_pred[places]
        found = MulticlassMatrix.from_predictions(*columns, sample_weight=weights)
        counts = found.to_array().astype(np.int64 if data.weight is None else float)
        labels = [data.labels[label] for label in found.labels]  # type: ignore[index]
        return MulticlassMatrix(counts, labels, is_weighted=data.weight is not None)

    def _numbers(self) -> dict[str, Any]:
        means = {metric: self.matrix.averages(metric) for metric in AVERAGED}
        return dict.fromkeys([*CELLS, *REPORTED, *AREAS, *TWO_CLASSES_ONLY]) | {
            **self._measured(self.model.matrix),
            "error_rate": self.model.matrix.error_rate,
            "kappa": self.matrix.kappa,
            "labels": self.matrix.labels,
            "matrix": self.matrix.to_array().tolist(),
            "classes": {label: measured(cm) for label, cm in self.matrix.by_class().items()},
            "averages": {how: {metric: means[metric][how] for metric in means} for how in AVERAGES},
        }

    def _cautions(self) -> list[str]:
        small = [str(x) for x, cm in self.matrix.by_class().items() if cm.tp + cm.fn < FEW]
        caution = _(
            "These classes have too few examples to trust their metrics, and each sways "
            "the macro average as much as any other: {classes}.",
            classes=quoted(*small, most=5),
        )
        return [caution] if small and not self.matrix.is_weighted else []

    def _tables(self) -> dict[str, Table]:
        tables = {_("Metrics"): self._overall(), _("Each class against the rest"): self._classes()}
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
        return tables

    def _overall(self) -> Table:
        label, commonest = max(self.matrix.by_class().items(), key=lambda item: item[1].prevalence)
        interval = span(interval_of(self.model.matrix, "accuracy"))
        baseline = _("Always answering {label}", label=quoted(str(label)))
        rows = [
            [title_of("accuracy"), number(self.matrix.accuracy), interval],
            [baseline, number(commonest.always_positive().accuracy), ""],
            [title_of("kappa"), number(self.matrix.kappa), ""],
        ]
        return Table(["", _("Value"), _("95% confidence interval")], rows)

    def _classes(self) -> Table:
        rows = [
            [shown(label), count(cm.tp + cm.fn), *(number(value_of(cm, x)) for x in AVERAGED)]
            for label, cm in self.matrix.by_class().items()
        ]
        means = [self.matrix.averages(metric) for metric in AVERAGED]
        rows += [[_(x), "", *(number(mean[how]) for mean in means)] for how, x in AVERAGES.items()]
        note = say("For one class's intervals and curves, name it with --positive.")
        return Table([_("Class"), _("Examples"), *map(title_of, AVERAGED)], rows, [note])

    def _charts(self) -> list[Chart]:
        from .. import plots

        names = [printable(str(label)) for label in self.matrix.labels]
        m = MulticlassMatrix(self.matrix.to_array(), names, is_weighted=self.matrix.is_weighted)
        side, height = min(2.4 + 0.35 * len(names), 7.5), 1.7 + 0.32 * min(len(names), 20)
        return [
            Chart(_("Confusion matrix"), partial(plots.class_matrix, m), (side + 1.8, side)),
            Chart(_("Each class against the rest"), partial(plots.averages, m), (7.6, height)),
        ]
