"""A table's columns, whatever they came from, and how a message points to a cell or an option."""

import re
import unicodedata
from collections.abc import Sequence
from contextvars import ContextVar
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from ..inputs import Array
from ..text import Phrase, _
from ..text.cells import quoted, trimmed

# A row is counted as the reader's own tool counts it.
ROWS, RECORDS = Phrase("Row {row}"), Phrase("Record {row}")
POSITIONS = Phrase("Position {row} (counting from 0)")
IN_A_TERMINAL = ContextVar("in_a_terminal", default=False)


def worded(text: str) -> str:
    """Options are written as flags, which outside a terminal become keywords.

    >>> worded('Use --truth-from, --subset or --count "".')
    'Use truth_from=, subset=True or count="".'
    """
    if IN_A_TERMINAL.get():
        return text
    text = re.sub("--(subset|flip-scores|against-flip)", r"\g<0> True", text)
    text = text.replace("--no-against-flip", "against_flip=False")
    flag = r'--([a-z-]+)(?: (""|True))?'
    return re.sub(flag, lambda x: f"{x[1].replace('-', '_')}={x[2] or ''}", text)


def option(*keywords: str) -> str:
    return worded(_(" or ").join("--" + keyword.replace("_", "-") for keyword in keywords))


def say(sentence: str | Phrase, /, **values: object) -> str:
    """As `_`, for a sentence that names an option."""
    return worded(_(sentence)).format(**values)


def stop(sentence: str, /, **values: object) -> ValueError:
    return ValueError(say(sentence, **values))


def squeezed(text: str) -> str:
    """Text without its spaces and its character width."""
    return "".join(unicodedata.normalize("NFKC", trimmed(text)).split())


def key_of(header: str) -> str:
    """What is the same in all spellings of a header.

    >>> key_of("Ground Truth"), key_of("ｙ_pred")
    ('groundtruth', 'ypred')
    """
    return re.sub("[-_.#]", "", squeezed(header[:200]).casefold())


def text_of(value: Any) -> str:
    """A value as a spreadsheet's cell would show it."""
    if isinstance(value, str):
        return value
    if isinstance(value, bool | np.bool_):
        return str(value).upper()
    return "" if pd.isna(value) is True else str(value)


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    cells: pd.Series  # whose index is the number of each row
    counting: Phrase = POSITIONS
    place: int | None = None  # in a spreadsheet, from 0
    decimal_mark: str = "."  # the one to expect; none between semicolons
    file: str = ""  # named only where it is the second of two

    def __str__(self) -> str:
        if self.place is None or self.place >= 16_384:  # the last column of a spreadsheet
            return quoted(self.name)
        from openpyxl.utils import get_column_letter  # slow to load, and only a stop needs it

        return f"{get_column_letter(self.place + 1)} ({quoted(self.name)})"

    @cached_property
    def key(self) -> str:
        return key_of(self.name)

    @cached_property
    def distinct(self) -> tuple[Array, Array]:
        """Each row's place among the different values, and those in the order they appear."""
        try:
            places, values = pd.factorize(self.cells, use_na_sentinel=False)
        except TypeError:  # a list cannot be looked up, but its text can
            places, values = pd.factorize(self.cells.map(text_of))
        kind = str(self.cells.dtype).lower()  # a float32's 0.7 must not become 0.699999988
        return places, values.to_numpy(kind if kind[:5] == "float" else object, na_value=np.nan)

    def texts(self, most: int | None = None) -> list[str]:
        """The different values, as text."""
        return [trimmed(text_of(value)) for value in self.distinct[1][:most]]

    def spread(self, values: Sequence[object] | Array, dtype: Any = None) -> Array:
        """From a value for each of `texts`, a value for each row."""
        return np.asarray(values, dtype)[self.distinct[0]]

    def first_with(self, text: str) -> int:
        return int(np.argmax(self.distinct[0] == self.texts().index(text)))

    def take(self, chosen: Array | slice) -> "Column":
        return replace(self, cells=self.cells.iloc[chosen])

    def fault(self, position: int, *problem: str) -> ValueError:
        place, said = _(self.counting, row=self.cells.index[position]), " ".join(problem)
        said = _("{place}, column {column}: {problem}", place=place, column=self, problem=said)
        return ValueError(f"{self.file}: {said}" if self.file else said)


@dataclass(frozen=True, eq=False)
class Table:
    name: str  # of the file, without its folder
    columns: list[Column]  # those with no header too
    encoding: str | None = None
    sheet: str | None = None
    other_sheets: Sequence[str] = ()

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns if column.name]

    def called(self, name: str) -> list[Column]:
        exact = [column for column in self.columns if column.name == name]
        key = key_of(name)
        return exact or [column for column in self.columns if key and column.key == key]

    def rows(self, chosen: Array | slice = slice(None)) -> list[tuple[int, list[str]]]:
        """Each row's number, and its cells as text."""
        parts = [column.cells.iloc[chosen] for column in self.columns]
        cells = zip(*(map(text_of, part.array) for part in parts), strict=True)
        return list(zip(parts[0].index.tolist(), map(list, cells), strict=True))
