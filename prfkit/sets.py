"""When the answer is a set. What is in both sets is TP, and there is no TN."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from itertools import chain
from typing import Any, Generic

import numpy as np

from .counts import Counts, Value, title_of
from .inputs import refusal
from .inputs.items import by_example, require_items
from .labels import Array
from .text import _
from .text.names import count, number
from .text.tables import ShownAsTable, Table, shortened

METRICS = ("precision", "recall", "f1")


def match_sets(truth: Iterable[Any], predicted: Iterable[Any]) -> SetMatches:
    """Compare a true and a predicted set for each example. In a list, repeats count.

    >>> match_sets([{"late", "broken"}, {"late"}], [{"late"}, {"late", "refund"}])
    <SetMatches: tp=2, fp=1, fn=1>
    """
    truth, predicted = by_example(truth=truth, predicted=predicted)
    require_items(truth=truth, predicted=predicted)
    return SetMatches(truth, predicted)


def in_both(true: Collection[Any], said: Collection[Any]) -> Collection[Any]:
    """An item that is true twice can be found twice, and no more."""
    distinct = true if type(true) is set else set(true)
    if len(distinct) == len(true):
        return distinct.intersection(said)
    return list((Counter(true) & Counter(said)).elements())


class Matches(ShownAsTable, Generic[Value]):
    """Three counts, and the metrics that need no TN. They are numbers, or arrays of them."""

    def __init__(self, tp: Any, true: Any, said: Any) -> None:
        self.tp, self.fp, self.fn = tp, said - tp, true - tp
        counts = Counts[Value](tp=self.tp, fp=self.fp, fn=self.fn, tn=0)
        self.precision, self.recall, self.f1 = counts.precision, counts.recall, counts.f1

    def _shown(self) -> Table:
        if np.ndim(self.tp) == 0:
            return table_of({_("Pooled"): self})
        rows = zip(self.tp, self.tp + self.fn, self.tp + self.fp, strict=True)
        return shortened(table_of(dict(enumerate(Matches[float](*row) for row in rows))))

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: tp={self.tp}, fp={self.fp}, fn={self.fn}>"


class Pooled(Matches[float]):
    """The counts of all the examples added up. `by_example` has each one's own."""

    def __init__(self, *examples: Iterable[Any]) -> None:
        sizes = [np.fromiter(map(len, each), np.int64) for each in examples]
        self.by_example = Matches[Array](*sizes)
        super().__init__(*(int(each.sum()) for each in sizes))


class SetMatches(Pooled):
    def __init__(self, truth: list[Any], predicted: list[Any]) -> None:
        self._examples = truth, predicted
        super().__init__(map(in_both, *self._examples), *self._examples)

    def by_label(self, key: Callable[[Any], Any] | None = None) -> ByLabel:
        """The counts of each item, or of each group that `key` sorts the items into."""
        if key is not None and not callable(key):
            raise refusal("key", key, "lambda item: …")
        items = map(chain.from_iterable, [map(in_both, *self._examples), *self._examples])
        tp, true, said = (Counter(map(key, each) if key else each) for each in items)
        return ByLabel({x: Matches(tp[x], true[x], said[x]) for x in sorted(true | said, key=str)})


class ByLabel(ShownAsTable, dict[Any, Matches[float]]):
    def _shown(self) -> Table:
        return shortened(table_of(self))


def table_of(results: Mapping[Any, Matches[Any]]) -> Table:
    rows = [
        [str(name), *map(count, (m.tp, m.fp, m.fn)), *(number(getattr(m, x)) for x in METRICS)]
        for name, m in results.items()
    ]
    is_empty = any(np.isnan(m.precision + m.recall) for m in results.values())
    note = _("Precision is 0/0 where nothing was predicted, and recall where nothing is true.")
    return Table(["", "TP", "FP", "FN", *map(title_of, METRICS)], rows, [note] * is_empty)
