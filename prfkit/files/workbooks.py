"""The rows of an xlsx workbook."""

import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from itertools import islice
from typing import Any, BinaryIO

from openpyxl import load_workbook

from ..text import _
from .sheets import TOP_ROWS, Row, Sheet


def unpacked_size(file: BinaryIO, name: str) -> int:
    with _if_damaged(name), zipfile.ZipFile(file) as archive:
        return sum(part.file_size for part in archive.infolist())


@contextmanager
def worksheets(file: BinaryIO, name: str) -> Iterator[list[Sheet]]:
    """The visible sheets. A formula gives the value that was saved with it."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="openpyxl")  # about styles, which are not read
        with _if_damaged(name):
            workbook = load_workbook(file, read_only=True, data_only=True)
        with closing(workbook):
            yield [
                Sheet(
                    rows=partial(_rows, sheet, name),
                    top=list(islice(_rows(sheet, name), TOP_ROWS)),
                    name=sheet.title,
                )
                for sheet in workbook.worksheets
                if sheet.sheet_state == "visible"
            ]


def _rows(sheet: Any, name: str) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs record too small a size, which would drop rows
    with _if_damaged(name):
        for row in sheet.iter_rows(values_only=True):
            yield [_text(value) for value in row]


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    return "" if value is None else str(value)


@contextmanager
def _if_damaged(name: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # zipfile, the XML parser and openpyxl each raise several kinds
        raise ValueError(
            _(
                "{name} is damaged, or is not an xlsx workbook. "
                "Open it in its own program, and save the table as CSV or xlsx.",
                name=name,
            )
        ) from error
