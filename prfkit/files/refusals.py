"""The rows on which a model gave no answer."""

from collections.abc import Mapping, Sequence
from itertools import compress

import numpy as np

from ..inputs import Array, plain
from ..text import _
from .request import kind_of
from .sheets import Batch, Column, trimmed


def refusal_words(label: object) -> set[str]:
    """Where a model may refuse, an empty cell or a JSON null is a refusal too."""
    word = plain(str(label))
    return set() if label is None else {"", word, f"{word}.0"}


class Refusals:
    """Keeps them from the collectors of labels and numbers, and remembers where they were."""

    def __init__(self, columns: Mapping[str, Column], words: set[str]) -> None:
        self._columns, self._words = columns, words
        main = "pred" if "pred" in columns else "score"  # whose refusal holds for its scores too
        self._answer_in = {
            role: columns[role if kind_of(role) == "against" else main]
            for role in columns
            if words and kind_of(role) in ("pred", "score", "confidence", "against")
        }
        self._answered: dict[str, list[bool]] = {role: [] for role in self._answer_in}

    def answers(
        self, role: str, batch: Batch, rows: Sequence[int]
    ) -> tuple[Sequence[str], Sequence[int]]:
        """A role's cells and their rows, without the refusals."""
        cells = self._columns[role].cells(batch)
        if role not in self._answer_in:
            return cells, rows
        kept = [plain(trimmed(x)) not in self._words for x in self._answer_in[role].cells(batch)]
        self._answered[role] += kept
        return list(compress(cells, kept)), list(compress(rows, kept))

    def masks(self) -> dict[str, Array]:
        for role, answered in self._answered.items():
            if not any(answered):
                problem = _(
                    "Column {column} holds nothing but refusals, so there is nothing to judge.",
                    column=self._answer_in[role],
                )
                raise ValueError(problem)
        return {role: ~np.array(answered) for role, answered in self._answered.items()}


def spread(answers: Array, refused: Array | None) -> Array:
    """A value for every row. A refused row repeats an answer, which is never judged."""
    return answers if refused is None else answers[np.cumsum(~refused) - 1]
