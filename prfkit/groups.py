"""One confusion matrix for each group, because a good total can hide a group that is failed."""

from __future__ import annotations

from collections.abc import Iterable

from numpy.typing import ArrayLike

from .arithmetic import cross_table
from .confusion import ConfusionMatrix, WeightedMatrix
from .counts import value_of
from .inputs import (
    Label,
    group_columns,
    grouped,
    in_order,
    metric_names,
    paired,
    positives,
    require_level,
    weighted,
)
from .text import _
from .text.names import with_interval
from .text.tables import ShownAsTable, Table, interval_note, metrics_table


def by_group(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    groups: ArrayLike,
    pos_label: Label = None,
    *,
    sample_weight: ArrayLike | None = None,
) -> Groups:
    """A dictionary from each group, in sorted order, to the matrix of its examples.

    Two columns of groups make a group of each pair that occurs.

    >>> by_group([1, 0, 1], [1, 0, 0], ["north", "north", "south"])["south"]
    ConfusionMatrix(tp=0, fp=0, fn=1, tn=0)
    >>> list(by_group([1, 0, 1], [1, 0, 0], [("north", 20), ("north", 60), ("north", 20)]))
    [('north', 20), ('north', 60)]
    """
    given = group_columns(groups, rows=len(paired(y_true, y_pred, "y_pred")[0]))
    weights, (truth, said, *columns) = weighted(y_true, sample_weight, y_pred=y_pred, **given)
    is_positive, is_flagged = positives({"y_true": truth, "y_pred": said}, pos_label)
    names, places = grouped(dict(zip(given, columns, strict=True)))

    table = cross_table(places, 2 * is_positive + is_flagged, (len(names), 4), weights)
    kind = ConfusionMatrix if weights is None else WeightedMatrix
    matrices = {
        name: kind(tp=tp, fp=fp, fn=fn, tn=tn)
        for name, (tn, fp, fn, tp) in zip(names, table.tolist(), strict=True)
    }
    return Groups({name: matrices[name] for name in in_order(names)})


class Groups(ShownAsTable, dict[Label, ConfusionMatrix]):
    """A dictionary of matrices that shows as a table."""

    def table(
        self,
        metrics: Iterable[str] = ("precision", "recall", "false_positive_rate"),
        level: float = 0.95,
    ) -> Table:
        """Each group's counts and metrics, with intervals because groups are often small."""
        names = metric_names(metrics)
        plain = metrics_table(self, names, _("Group"))
        if any(cm.is_weighted for cm in self.values()):
            return Table(
                plain.head, plain.rows, [*plain.notes, _("Weighted counts give no interval.")]
            )
        rows = [
            [*row[:5], *(with_interval(value_of(cm, x), cm.interval(x, level)) for x in names)]
            for row, cm in zip(plain.rows, self.values(), strict=True)
        ]
        note = interval_note(require_level(level))
        return Table(plain.head, rows, [*plain.notes, note])
