"""A column of units, such as patients or parts. Only which rows belong together is kept."""

from collections.abc import Sequence

import numpy as np

from ..inputs import Array
from ..text import _
from .sheets import Column, trimmed


class Units:
    def __init__(self, column: Column) -> None:
        self._column = column
        self._by_cell: dict[str, int] = {}
        self._by_name: dict[str, int] = {}
        self._batches: list[Array] = []

    def add(self, cells: Sequence[str], rows: Sequence[int]) -> None:
        for cell in dict.fromkeys(cells):
            if cell in self._by_cell:
                continue
            if not (name := trimmed(cell)):
                problem = _("the cell is empty. Say which unit this row belongs to.")
                raise self._column.fault(rows[list(cells).index(cell)], problem)
            self._by_cell[cell] = self._by_name.setdefault(name, len(self._by_name))
        self._batches.append(np.fromiter(map(self._by_cell.__getitem__, cells), np.intp))

    def array(self) -> Array:
        return np.concatenate(self._batches)
