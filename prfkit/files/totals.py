"""Rows of totals or means whose cells happen to read like an example's."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from ..inputs import Array
from ..text import _
from .sheets import Batch, Column, quoted

WORDS = "total|sum|mean|average|avg|median|all|overall|gesamt|moyenne"
HINT = (*WORDS.split("|"), "計", "平均", "中央値", "全体")  # quicker to look for than CAPTION
CAPTION = re.compile(
    rf"\W*(({WORDS})(s|me)?|(\S+ |sub-?)totals?|(\S+ )?([合総小集]?計|平均値?|中央値|全体))\W*",
    re.IGNORECASE,
)


class Totals:
    """Looks for a caption such as "Total" in the first columns that are not otherwise read."""

    def __init__(self, unread: Sequence[Column]) -> None:
        self._columns = [*unread[:2], *unread[2:][-1:]]
        self._captions: dict[Column, list[tuple[int, str]]] = {c: [] for c in self._columns}
        self._count = self._last_row = 0

    def add(self, batch: Batch, rows: Sequence[int]) -> None:
        self._count, self._last_row = self._count + len(rows), rows[-1]
        for column in self._columns:
            cells = column.cells(batch)
            text = "".join(cells).lower()
            if any(word in text for word in HINT):
                found = zip(rows, cells, strict=True)
                self._captions[column] += [(n, x) for n, x in found if CAPTION.fullmatch(x)]

    def doubts(self, scores: Array | None, truth: Column) -> Iterator[str]:
        advice = _("It was counted as an example. If it is not one, delete the row.")
        for column, captions in self._captions.items():
            if len(captions) > max(2, self._count / 5):  # a rating, as in good, average, poor
                captions = [(n, x) for n, x in captions if not re.search("(?i)average|平均", x)]
            if captions:
                row, cell = captions[0]
                problem = _("{cell} looks like a row of totals or means.", cell=quoted(cell))
                yield f"{column.fault(row, problem)} {advice}"
                return
        if scores is not None and _sums_up(scores[-1], scores[:-1]):
            place = _(truth.counting, row=self._last_row)
            yield _("{place}: its score is the sum or mean of those above.", place=place) + (
                f" {advice}"
            )


def _sums_up(last: float, above: Array) -> bool:
    if len(above) < 5 or not np.isfinite(above).all() or above.min() == above.max():
        return False
    is_sum = last > above.max() and np.isclose(last, above.sum(), rtol=0.005, atol=0)
    is_mean = last not in above and np.isclose(last, above.mean(), rtol=1e-6, atol=0)
    return bool(is_sum or is_mean)
