"""One confusion matrix for each group, because a good total can hide a group that is failed."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .arithmetic import cross_table
from .confusion import ConfusionMatrix, WeightedMatrix, metrics_table
from .counts import metric_names, value_of
from .inputs import column_of, require_level, weighted
from .labels import Array, Label, coded, in_order, positives, require_few, require_labels
from .text import _
from .text.names import with_interval
from .text.tables import ShownAsTable, Table, interval_note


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
    given = group_columns(groups, rows=len(column_of(y_true, "y_true")))
    weights, (truth, said, *rest) = weighted(sample_weight, y_true=y_true, y_pred=y_pred, **given)
    is_positive, is_flagged = positives({"y_true": truth, "y_pred": said}, pos_label)
    names, places = grouped(dict(zip(given, rest, strict=True)))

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


class Combination(tuple[Label, ...]):
    """The name of a group that several columns make: a tuple that reads "north / child"."""

    def __str__(self) -> str:
        return " / ".join(map(str, self))


def group_columns(groups: Any, rows: int) -> dict[str, Any]:
    """The columns of a DataFrame, of a table with a row for each example, or of a list of them."""
    if hasattr(groups, "columns"):
        return {f"groups[{name!r}]": groups[name] for name in groups.columns} or {"groups": groups}
    is_sequence = isinstance(groups, list | tuple) or getattr(groups, "ndim", 0) == 2
    if is_sequence and len(groups) and np.ndim(groups[0]) == 1:
        if len(groups) != rows and len(groups[0]) == rows:
            return {f"groups[{n}]": column for n, column in enumerate(groups)}
        table = groups if isinstance(groups, np.ndarray) else np.array(groups, dtype=object)
        if table.ndim == 2 and table.size:
            return {f"groups[:, {n}]": column for n, column in enumerate(table.T)}
    return {"groups": groups}


def grouped(columns: dict[str, Array]) -> tuple[list[Label], Array]:
    """A name for each combination of values that occurs, and each row's place among the names."""
    names: list[tuple[Label, ...]] = [()]
    places: Any = 0
    for name, column in columns.items():
        labels, codes = coded(column, name)
        cells = places * len(labels) + codes.astype(np.intp, copy=False)
        occurs = np.bincount(cells) > 0
        found = [divmod(cell, len(labels)) for cell in np.flatnonzero(occurs).tolist()]
        names = [(*names[before], labels[code]) for before, code in found]
        require_few(names, "groups")
        require_labels({name: list(dict.fromkeys(each[-1] for each in names))})
        places = (occurs.cumsum() - 1)[cells]
    return [Combination(each) if len(each) > 1 else each[0] for each in names], places
