"""The rows of a DataFrame or a dict of columns. Neither pandas nor Polars is imported."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from ..inputs import Array
from ..text import _
from .sheets import POSITIONS, Row, Sheet, batch_size, quoted, top_of


def is_frame(source: object) -> bool:
    return isinstance(source, Mapping) or hasattr(type(source), "columns")


def frame_sheet(frame: Any) -> Sheet:
    if hasattr(frame, "collect_schema") and not hasattr(frame, "height"):
        frame = frame.collect()  # a Polars LazyFrame
    if hasattr(frame, "items"):
        pairs = list(frame.items())
    else:
        names = getattr(frame, "column_names", None) or frame.columns
        pairs = [(name, frame[name]) for name in names]
    names, columns = [str(name) for name, _cells in pairs], [_array(*pair) for pair in pairs]
    _require_aligned(names, [cells for _name, cells in pairs], columns)

    def rows() -> Iterator[Row]:
        yield names
        step = batch_size(len(names))
        for start in range(0, len(columns[0]) if columns else 0, step):
            yield from rows_of(column[start : start + step] for column in columns)

    return Sheet(rows=rows, top=top_of(rows()), counting=POSITIONS)


def rows_of(columns: Iterable[Array]) -> Iterator[Row]:
    return zip(*map(_texts, columns), strict=True)


def text_of(value: object) -> str:
    """A value as a spreadsheet's cell would show it."""
    if isinstance(value, str):
        return value
    if isinstance(value, bool | np.bool_):
        return str(value).upper()
    text = str(value)
    return "" if text in ("None", "nan", "<NA>", "NaT", "--") else text


def _texts(column: Array) -> list[str]:
    is_narrow = column.dtype in (np.float16, np.float32)  # tolist() would turn 0.7 into 0.69999…
    return list(map(text_of, column if is_narrow else column.tolist()))


def _array(name: object, cells: Any) -> Array:
    cells = list(cells.values()) if isinstance(cells, dict) else cells
    if isinstance(cells, Sequence) and not isinstance(cells, str | bytes):
        return np.fromiter(cells, object, len(cells))
    array: Array = np.asanyarray(cells)
    if array.ndim == 0:
        raise ValueError(
            _(
                "{name} is not a column. Give a list with a value for each example.",
                name=quoted(str(name)),
            )
        )
    return array[:, 0] if array.shape[1:] == (1,) else array


def _require_aligned(names: list[str], given: list[Any], columns: list[Array]) -> None:
    for name, column in zip(names, columns, strict=True):
        if len(column) != len(columns[0]):
            raise ValueError(
                _(
                    "{first} has {count} values and {second} has {other}. "
                    "Give every column one value for each example.",
                    first=quoted(names[0]),
                    count=len(columns[0]),
                    second=quoted(name),
                    other=len(column),
                )
            )
    indexes = [list(cells) for cells in given if isinstance(cells, dict)]
    indexes += [cells.index for cells in given if hasattr(getattr(cells, "index", None), "equals")]
    for index in indexes[1:]:
        is_same = index is indexes[0] or np.array_equal(index, indexes[0])
        if not is_same and set(index) == set(indexes[0]):
            raise ValueError(
                _("The columns have one index in different orders. Put them in a DataFrame first.")
            )
