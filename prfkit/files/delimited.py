"""The rows of a CSV or TSV file."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import chain, islice
from typing import BinaryIO, TextIO

from ..text import _
from .encoding import encoding_of
from .records import is_json, json_sheet
from .sheets import Row, Sheet, batch_size, top_of

DELIMITERS = "\t;|,"  # the first wins a tie: in "1;0,95" the comma is a decimal mark
LONGEST_CELL = 10_000_000  # a column may hold the very documents that were classified
LONGEST_LINE = 40_000_000  # bytes


@contextmanager
def text_sheets(file: BinaryIO, name: str, encoding: str | None) -> Iterator[list[Sheet]]:
    """The file, split at each delimiter that it might use."""
    content = file.read()
    encoding, notes = encoding_of(content, name, encoding)
    start = content[: 1 << 16].decode(encoding, "ignore").lstrip("\ufeff")
    if is_json(start):
        yield [json_sheet(content.decode(encoding), encoding)]
        return
    _require_short_lines(content, name)
    has_quotes = b'"' in content
    del content
    usual_limit = csv.field_size_limit(LONGEST_CELL)
    try:
        with io.TextIOWrapper(file, encoding, newline="") as text:
            stated, skip = _preamble(text)
            yield [
                Sheet(
                    rows=partial(_rows, text, skip, delimiter),
                    top=top_of(_loose_rows(text, skip, delimiter)),
                    encoding=encoding,
                    delimiter=delimiter,
                    notes=notes,
                    has_quotes=has_quotes,
                )
                for delimiter in stated or DELIMITERS
            ]
    finally:
        csv.field_size_limit(usual_limit)


def _require_short_lines(content: bytes, name: str) -> None:
    """Before `csv` makes a list of every cell in a line."""
    at = 0
    while len(content) - at > LONGEST_LINE:
        end = max(content.rfind(mark, at, at + LONGEST_LINE + 1) for mark in (b"\n", b"\r"))
        if end < 0:
            raise ValueError(
                _(
                    "Line {line} of {name} is longer than the limit of {limit} MB. "
                    "Keep only the columns you need, with a line for each example.",
                    line=1 + max(content.count(mark, 0, at) for mark in (b"\n", b"\r")),
                    name=name,
                    limit=LONGEST_LINE // 1_000_000,
                )
            )
        at = end + 1


def _preamble(text: TextIO) -> tuple[str, int]:
    """The delimiter that a `sep=;` line states, and the number of characters before row 1."""
    text.seek(0)
    line = text.readline(100)
    if stated := re.fullmatch(r'\ufeff*"?sep=([^"\r\n])"?[\s,;]*', line, re.IGNORECASE):
        return stated[1], len(line)  # Excel does not count this line as a row
    return "", len(line) - len(line.lstrip("\ufeff"))


def _rows(text: TextIO, skip: int, delimiter: str, *, strict: bool = True) -> Iterator[Row]:
    """Unless strict, a quote that is never closed swallows the rows after it."""
    text.seek(0)
    text.read(skip)
    reader = csv.reader(text, delimiter=delimiter, skipinitialspace=True, strict=strict)
    return chain.from_iterable(_explained(reader))


def _explained(reader: Iterator[Row]) -> Iterator[list[Row]]:
    """In growing batches, since a Python step for each row would cost more than `csv` does."""
    count, size = 0, 1
    try:
        while True:
            batch: list[Row] = []
            batch.extend(islice(reader, size))
            if not batch:
                return
            count, size = count + len(batch), min(2 * size, batch_size(len(batch[-1])))
            yield batch
    except csv.Error as error:
        yield batch  # a fault in an earlier row is named first
        count += len(batch)
        if "field limit" in str(error):
            problem = _(
                "Row {row} has a cell longer than the limit of {limit} characters. "
                'Leave out that column. If no cell is so long, look for a stray " in that row.',
                row=count + 1,
                limit=f"{LONGEST_CELL:,}",
            )
        else:
            problem = _(
                'Row {row} has a quotation mark (") that is not closed at the end of its cell. '
                "Remove it, or save the file again from a spreadsheet.",
                row=count + 1,
            )
        raise ValueError(problem) from None


def _loose_rows(text: TextIO, skip: int, delimiter: str) -> Iterator[Row]:
    with suppress(ValueError):  # if this is the right delimiter, reading will say what is wrong
        yield from _rows(text, skip, delimiter, strict=False)
