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
from .sheets import Batch, Row, Sheet, batch_size, top_of

DELIMITERS = "\t;|,"  # the first wins a tie: in "1;0,95" the comma is a decimal mark
LONGEST_CELL = 10_000_000  # a column may hold the very documents that were classified
BLOCK = 1 << 15  # characters, few enough for their cells to stay in the processor's cache


@contextmanager
def text_sheets(file: BinaryIO, name: str, encoding: str | None) -> Iterator[list[Sheet]]:
    """The file, split at each delimiter that it might use."""
    encoding, notes = encoding_of(file, name, encoding)
    file.seek(0)
    has_quotes = any(b'"' in block for block in iter(partial(file.read, 1 << 20), b""))
    usual_limit = csv.field_size_limit(LONGEST_CELL)
    try:
        with io.TextIOWrapper(file, encoding, newline="") as text:
            if is_json(text):
                yield [json_sheet(text, encoding)]
                return
            stated, start = _preamble(text)
            yield [
                Sheet(
                    rows=partial(_rows, text, start, delimiter),
                    even_batches=partial(_even_batches, text, start, delimiter),
                    top=_top(text, start, delimiter),
                    encoding=encoding,
                    delimiter=delimiter,
                    notes=notes,
                    has_quotes=has_quotes,
                )
                for delimiter in stated or DELIMITERS
            ]
    finally:
        csv.field_size_limit(usual_limit)


def _preamble(text: TextIO) -> tuple[str, int]:
    """The delimiter that a `sep=;` line states, and the number of characters before row 1."""
    text.seek(0)
    line = text.readline(100)
    if stated := re.fullmatch(r'\ufeff*"?sep=([^"\r\n])"?[\s,;]*', line, re.IGNORECASE):
        return stated[1], len(line)  # Excel does not count this line as a row
    return "", len(line) - len(line.lstrip("\ufeff"))


def _reader(text: TextIO, start: int, delimiter: str, *, strict: bool) -> Iterator[Row]:
    text.seek(0)
    text.read(start)
    return csv.reader(text, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _top(text: TextIO, start: int, delimiter: str) -> list[Row]:
    def rows() -> Iterator[Row]:
        with suppress(csv.Error):  # if this is the right delimiter, `_rows` will say what is wrong
            yield from _reader(text, start, delimiter, strict=False)

    return top_of(rows())


def _even_batches(
    text: TextIO, start: int, delimiter: str, above: int, width: int
) -> Iterator[Batch | None]:
    """Whole blocks split at once, for as long as that gives the cells that `csv` would."""
    try:
        list(islice(_reader(text, start, delimiter, strict=True), above))
    except csv.Error:
        yield None
        return
    while block := text.read(BLOCK) + text.readline():
        # Looking for one character is far quicker than looking for two.
        lines = (block.replace("\r\n", "\n") if "\r" in block else block).removesuffix("\n") + "\n"
        # Each line's end becomes a cell, and must then turn up at even steps.
        joined = delimiter + lines.replace("\n", f"{delimiter}\n{delimiter}")
        cells = joined[1:-1].split(delimiter)
        is_even = cells[width :: width + 1] == ["\n"] * lines.count("\n")
        is_padded = " " in lines and f"{delimiter} " in joined
        is_plain = not (is_padded or '"' in lines or "\r" in lines)
        yield Batch(cells, width + 1) if is_even and is_plain else None


def _rows(text: TextIO, start: int, delimiter: str) -> Iterator[Row]:
    return chain.from_iterable(_batches(text, start, delimiter))


def _batches(text: TextIO, start: int, delimiter: str) -> Iterator[list[Row]]:
    # Unless strict, a quote that is never closed would swallow the rows after it.
    reader, count, size = _reader(text, start, delimiter, strict=True), 0, 1
    try:
        while True:
            batch: list[Row] = []
            batch.extend(islice(reader, size))
            if not batch:
                return
            count, size = count + len(batch), min(2 * size, batch_size(len(batch[-1])))
            yield batch
    except csv.Error:
        yield batch
        raise ValueError(
            _(
                'Row {row} has a quotation mark (") that is not closed at the end of its cell. '
                "Remove it, or save the file again from a spreadsheet.",
                row=count + len(batch) + 1,
            )
        ) from None
