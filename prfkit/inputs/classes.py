"""Labels of many classes or groups, as places in a list."""

from collections.abc import Iterable, Sized
from typing import Any

import numpy as np

from ..arithmetic import Array, cross_table
from ..text import _
from .columns import column_of
from .labels import Label, distinct, listed, require_labels, sides_of

MOST = 1000


def count_pairs(
    truth: Array, said: Array, labels: Iterable[Label] | None, weights: Array | None
) -> tuple[Array, list[Label]]:
    """A square table with a row and a column for each class, and the classes."""
    (down, rows), (across, columns) = coded(truth, "y_true"), coded(said, "y_pred")
    table = cross_table(rows, columns, (len(down), len(across)), weights)
    used = np.flatnonzero(table.any(axis=1)), np.flatnonzero(table.any(axis=0))
    found = {"y_true": [down[i] for i in used[0]], "y_pred": [across[i] for i in used[1]]}
    present = require_labels(found)
    if len({isinstance(label, str) for label in present}) > 1:
        raise ValueError(
            _("Text labels meet numbers ({sides}). Use one kind for both.", sides=sides_of(found))
        )
    require_few(present, "y_true + y_pred")
    classes = in_order(present) if labels is None else class_list(labels)
    place = {label: index for index, label in enumerate(classes)}
    if left_out := [label for label in present if label not in place]:
        raise ValueError(
            _("labels leaves out {labels}. List every class that occurs.", labels=listed(left_out))
        )
    counts = np.zeros((len(classes), len(classes)), dtype=table.dtype)
    counts[np.ix_(*([place[x] for x in side] for side in found.values()))] = table[np.ix_(*used)]
    return counts, classes


def coded(column: Array, name: str) -> tuple[list[Label], Array]:
    """A list that holds every label of the column, and each row's place in that list."""
    if column.dtype.kind in "iu" and column.min() >= 0 and (high := int(column.max())) < MOST:
        return list(range(high + 1)), column  # small whole numbers are their own places
    labels = distinct(column, name)
    require_few(labels, name)
    if column.dtype.kind in "biuf":
        return labels, np.searchsorted(np.array(labels, dtype=column.dtype), column)
    place = {label: index for index, label in enumerate(labels)}
    return labels, np.fromiter(map(place.__getitem__, column.tolist()), np.intp, len(column))


def class_list(labels: Any) -> list[Label]:
    column = column_of(labels, "labels").astype(object)  # which keeps their order
    classes = distinct(column, "labels")
    require_few(classes, "labels")
    if len(classes) < len(column):
        raise ValueError(_("labels names a class twice. List each class once."))
    return classes


def square(counts: Any, is_weighted: bool) -> Array:
    """A checked copy of a table of counts."""
    try:
        table = np.array(counts)
    except ValueError:  # rows of unequal length
        table = np.array(None)
    is_square = table.ndim == 2 and 0 < len(table) == table.shape[1]
    if is_square and table.dtype.kind in "iuf" and ((table >= 0) & (table < np.inf)).all():
        if is_weighted:
            return table.astype(float)
        if not (table % 1).any() and table.sum(dtype=float) < 2**63:
            return table.astype(np.int64)
    raise ValueError(
        _(
            "counts must be a square table of whole numbers, 0 or more, such as [[9, 1], [2, 8]]. "
            "To count labels, call MulticlassMatrix.from_predictions(y_true, y_pred)."
        )
    )


def in_order(labels: Iterable[Any]) -> list[Label]:
    try:
        return sorted(labels)
    except TypeError:  # of kinds that cannot be compared
        return sorted(labels, key=str)


def require_few(labels: Sized, name: str) -> None:
    if len(labels) > MOST:
        raise ValueError(
            _(
                "{name} has {count:,} different values, and the limit is {most:,} classes or "
                "groups. Is it an ID or a score? Pass a column of labels.",
                name=name,
                count=len(labels),
                most=MOST,
            )
        )
