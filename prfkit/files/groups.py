"""A column of groups. Its names are text, so 1.1 and 1.10 are two groups."""

from collections.abc import Iterator, Sequence

import numpy as np

from ..inputs import Array
from ..text import _
from .classes import Classes
from .sheets import Column, quoted, trimmed

BLANK = "(blank)"  # a key of the JSON, and so the same in every language


class Groups:
    def __init__(self, column: Column) -> None:
        self._column, self._classes = column, Classes({"group": column})
        self._blank_rows: list[int] = []

    def add(self, cells: Sequence[str], rows: Sequence[int]) -> None:
        if blanks := {cell for cell in set(cells) if not trimmed(cell)}:
            self._blank_rows += [n for n, cell in zip(rows, cells, strict=True) if cell in blanks]
            cells = [BLANK if cell in blanks else cell for cell in cells]
        self._classes.add("group", cells, rows)

    def names(self, *, is_part: bool) -> Array:
        """Each row's group. As part of a pair, a name is quoted if it could pass for a pair."""
        names = [f'"{x}"' if is_part and " /" in x else x for x in self._classes.labels().values()]
        return np.array(names, dtype=object).take(self._classes.codes("group"))

    def doubts(self) -> Iterator[str]:
        if self._blank_rows:
            problem = _(
                "the cell is empty. Such rows ({count} in all) were counted as the group {name}.",
                count=f"{len(self._blank_rows):,}",
                name=quoted(BLANK),
            )
            yield str(self._column.fault(self._blank_rows[0], problem))
