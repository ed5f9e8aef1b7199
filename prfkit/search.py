"""Ranked lists, of which somebody reads only the top. Each measure has a value for each query."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from .arithmetic import ratio
from .counts import title_of
from .inputs import require_whole
from .inputs.items import by_example, entries, require_items
from .labels import Array
from .sets import Matches
from .text import _
from .text.names import number
from .text.tables import ShownAsTable, Table


def rankings(retrieved: Iterable[Any], relevant: Iterable[Any]) -> Rankings:
    """For each query, give the IDs that were retrieved, best first, and the set of relevant IDs.

    >>> r = rankings([["a", "b", "c", "d", "e", "f"]], [{"a", "c", "f", "z"}])
    >>> r.precision(5), r.recall(5), r.average_precision.round(3)
    (array([0.4]), array([0.5]), array([0.542]))
    """
    retrieved, relevant = by_example(retrieved=retrieved, relevant=relevant)
    retrieved = [entries(listed, f"retrieved[{n}]") for n, listed in enumerate(retrieved)]
    require_items(retrieved=retrieved, relevant=relevant)
    return Rankings(retrieved, list(map(set, relevant)))


def ranks_of(retrieved: Sequence[Any], relevant: set[Any]) -> list[int]:
    """Where the relevant items stand, counting from 1. An item can be found only once."""
    first = {x: rank for rank, x in reversed([*enumerate(retrieved, 1)]) if x in relevant}
    return sorted(first.values())


class Rankings(ShownAsTable):
    def __init__(self, retrieved: list[Any], relevant: list[set[Any]]) -> None:
        ranks = map(ranks_of, retrieved, relevant)
        hits = [(query, n, x) for query, each in enumerate(ranks) for n, x in enumerate(each, 1)]
        # For each hit: its query, the hits up to and including it, and its rank.
        self._query, self._so_far, self._rank = np.array(hits, dtype=np.intp).reshape(-1, 3).T
        self._relevant = np.array([len(each) for each in relevant])

    def precision(self, k: int) -> Array:
        """Of the first k places, the share with a relevant item. An empty place counts too."""
        return self._top(k).precision

    def recall(self, k: int) -> Array:
        """Of the relevant items, the share that is in the first k places."""
        return self._top(k).recall

    def ndcg(self, k: int) -> Array:
        """The worth of the hits in the first k places, out of what the best order would earn."""
        places = np.minimum(self._relevant, _cut(k))
        best = np.append(0, _worth(np.arange(1, places.max() + 1)).cumsum())[places]
        return ratio(self._sum(_worth(self._rank) * (self._rank <= k)), best)

    @property
    def reciprocal_rank(self) -> Array:
        """1 / the rank of the first relevant item, or 0 if none was retrieved."""
        return self._sum((self._so_far == 1) / self._rank)

    @property
    def average_precision(self) -> Array:
        """The mean, over all the relevant items, of the precision at each. A miss counts as 0."""
        return ratio(self._sum(self._so_far / self._rank), self._relevant)

    def table(self, k: int = 5) -> Table:
        """The mean of each measure over the queries."""
        measures = {
            f"{title_of('precision')}@{k}": self.precision(k),
            f"{title_of('recall')}@{k}": self.recall(k),
            _("Reciprocal rank"): self.reciprocal_rank,
            title_of("average_precision"): self.average_precision,
            f"nDCG@{k}": self.ndcg(k),
        }
        rows = [[name, number(values.mean())] for name, values in measures.items()]
        head = ["", _("Mean over the queries ({n:,})", n=len(self._relevant))]
        note = _("A query with nothing relevant has 0/0. Leave it out, or use np.nanmean.")
        return Table(head, rows, [] if self._relevant.all() else [note])

    def _top(self, k: int) -> Matches[Array]:
        return Matches(self._sum(self._rank <= _cut(k)), true=self._relevant, said=k)

    def _sum(self, value_of_each_hit: Array) -> Array:
        return np.bincount(self._query, value_of_each_hit, len(self._relevant)).astype(float)

    def __repr__(self) -> str:
        return f"<Rankings of {len(self._relevant)} queries>"


def _worth(rank: Array) -> Array:
    return 1 / np.log2(rank + 1)


def _cut(k: int) -> int:
    return require_whole(k, "k", 1, 10**9)
