"""The rows of an xlsx workbook."""

import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from typing import Any, BinaryIO

from openpyxl import load_workbook

from ..text import _
from .formulas import formulas_in
from .frames import text_of
from .limit import require_small
from .sheets import Formulas, Row, Sheet, top_of


@contextmanager
def worksheets(file: BinaryIO, name: str) -> Iterator[list[Sheet]]:
    """The visible sheets. A formula gives the value that was saved with it."""
    with _if_damaged(name), zipfile.ZipFile(file) as archive:
        size = sum(part.file_size for part in archive.infolist())
    require_small(size, name)
    with _if_damaged(name), zipfile.ZipFile(file) as archive:
        parts = [part for part in archive.namelist() if part.endswith("/workbook.xml")]
        workbook_xml = b"".join(map(archive.read, parts))
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="openpyxl")  # about styles, which are not read
        with _if_damaged(name):
            workbook = load_workbook(file, read_only=True, data_only=True)
        with closing(workbook):
            yield [
                Sheet(
                    rows=partial(_rows, sheet, name),
                    top=top_of(_rows(sheet, name)),
                    formulas=partial(_formulas, sheet, workbook_xml, name),
                    name=sheet.title,
                )
                for sheet in workbook.worksheets
                if sheet.sheet_state == "visible"
            ]


def _rows(sheet: Any, name: str) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs record too small a size, which would drop rows
    with _if_damaged(name):
        for row in sheet.iter_rows(values_only=True):
            yield [text_of(value) for value in row]


def _formulas(sheet: Any, workbook_xml: bytes, name: str, header_row: int) -> dict[int, Formulas]:
    with _if_damaged(name):
        return formulas_in(sheet._get_source, workbook_xml, header_row)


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
