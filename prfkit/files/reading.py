"""From a path to checked arrays, with a record of what was assumed on the way."""

import io
import os
import shutil
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

from ..datasets import Predictions
from ..scores import warn
from ..text import _
from .body import Body
from .classes import Classes, Meaning
from .headers import choose_columns, find_header
from .numbers import Scores
from .opening import opened
from .sheets import printable

PROGRESS_DELAY = 0.7  # seconds


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class FilePredictions(Predictions):
    """Predictions, and how they were read."""

    name: str  # of the file, without its folder
    encoding: str | None  # None for a workbook
    sheet: str | None  # None for a text file
    columns: Mapping[str, str]  # the headers used for "truth", "pred" and "score"
    unused: Sequence[str]  # the other headers
    labels: Mapping[Meaning, str]  # each value in the arrays, with its spelling in the file
    notes: Sequence[str]  # anything that the reader should check

    def __repr__(self) -> str:
        read_as = f", read as {self.encoding}" if self.encoding else ""
        return super().__repr__().removesuffix(">") + read_as + ">"


def read_predictions(
    path: str | os.PathLike[str],
    truth: str | None = None,
    pred: str | None = None,
    score: str | None = None,
    encoding: str | None = None,
) -> FilePredictions:
    """The true labels, predictions and scores in a CSV, TSV or xlsx file.

    `truth`, `pred` and `score` name columns. Usual names such as "actual" are found unasked;
    pass "" to leave out a column that would be found.
    """
    path, wanted = Path(path).expanduser(), {"truth": truth, "pred": pred, "score": score}
    name = printable(path.name)
    with opened(path, encoding) as (file, sheets), _progress(file, name) as show_progress:
        header = find_header(sheets, wanted, name)
        columns = choose_columns(header, wanted)
        body = Body(header, list(columns.values()))
        classes, scores = Classes(columns["truth"], columns.get("pred")), None
        if "score" in columns:
            scores = Scores(columns["score"], expect_commas=header.sheet.delimiter == ";")
        for batch, rows in body:
            for role, column in columns.items():
                cells = [row[column.index] for row in batch]
                if scores and role == "score":
                    scores.add(cells, rows)
                else:
                    classes.add(column, cells, rows)
            classes.require_two()
            show_progress()
    if not classes.labels():
        raise ValueError(
            _("{name} has a header but no rows under it. Add a row for each example.", name=name)
        )
    for note in body.notes():
        warn(note)
    return FilePredictions(
        y_true=classes.array(columns["truth"]),
        y_pred=classes.array(columns["pred"]) if "pred" in columns else None,
        y_score=scores.array() if scores else None,
        name=name,
        encoding=header.sheet.encoding,
        sheet=header.sheet.name,
        columns={role: column.name for role, column in columns.items()},
        unused=[column.name for column in header.columns if column not in columns.values()],
        labels=classes.labels(),
        notes=[*header.sheet.notes, *body.notes()],
    )


def column_names(path: str | os.PathLike[str], encoding: str | None = None) -> list[str]:
    """The names in a file's header, even where none is one that `read_predictions` knows."""
    path = Path(path).expanduser()
    with opened(path, encoding) as (_file, sheets):
        return [column.name for column in find_header(sheets, {}, printable(path.name)).columns]


@contextmanager
def _progress(file: BinaryIO, name: str) -> Iterator[Callable[[], object]]:
    """A function that shows, on a terminal, how far a long read has come."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield lambda: None
        return
    from tqdm import tqdm

    size = file.seek(0, io.SEEK_END)
    width, height = shutil.get_terminal_size()  # tqdm draws nothing where a terminal reports 0 × 0
    look: dict[str, Any] = {"ncols": width - 1, "nrows": height, "unit": "B", "unit_scale": True}
    with tqdm(desc=name, total=size, delay=PROGRESS_DELAY, leave=False, **look) as bar:
        yield lambda: bar.update(file.tell() - bar.n)
