"""Examples that stand in the table more than once, as repeated cross-validation writes them."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from ..inputs import Array
from ..text import _
from .names import keys_of
from .options import option
from .sheets import Batch, Column

ID = re.compile(r".*(id|index|idx|番号)|row(name|number)?s?")


class Repeats:
    """Watches the first few unread columns whose headers suggest an ID."""

    def __init__(self, unread: Sequence[Column]) -> None:
        keys = keys_of([column.name for column in unread])
        named = [column for column, key in zip(unread, keys, strict=False) if ID.fullmatch(key)]
        self._hashes: dict[Column, list[Array]] = {column: [] for column in named[:3]}

    def add(self, batch: Batch) -> None:
        for column, hashes in self._hashes.items():
            hashes.append(np.fromiter(map(hash, column.cells(batch)), np.int64))

    def doubts(self, truth: Array, classes: int) -> Iterator[str]:
        """An example keeps its true label when it is repeated, as a fold or a site does not."""
        for column, hashes in self._hashes.items():
            ids = np.concatenate(hashes)
            labels, ids = truth[ids != hash("")], ids[ids != hash("")]
            _ids, first, place = np.unique(ids, return_index=True, return_inverse=True)
            is_repeated = max(10, 2 * classes) <= len(first) <= 0.9 * len(ids)
            if is_repeated and (labels == labels[first][place]).all():
                yield _(
                    "Rows repeat: column {column} names only {examples} examples in {rows} rows. "
                    "Each row was counted as a new example, so the intervals are too narrow and "
                    "the p-values too small. Keep one row for each example, or name that column "
                    "with {option}.",
                    option=option("unit"),
                    column=column,
                    examples=f"{len(first):,}",
                    rows=f"{len(ids):,}",
                )
                return
