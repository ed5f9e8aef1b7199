"""One column of groups or several, as each row's place in a list of names."""

from typing import Any

import numpy as np

from ..arithmetic import Array
from .classes import coded, require_few
from .labels import Label, distinct, require_labels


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


def unit_codes(column: Array) -> Array:
    """A number for each row, the same within a unit. Unlike groups, there may be very many."""
    place = {name: index for index, name in enumerate(distinct(column, "units"))}
    return np.fromiter(map(place.__getitem__, column.tolist()), np.intp, len(column))
