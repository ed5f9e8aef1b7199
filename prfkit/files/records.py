"""The rows of JSON Lines, of a JSON array of records, and of a JSON object of columns."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any, TextIO

from ..text import _
from .frames import frame_sheet, text_of
from .sheets import RECORDS, TOP_ROWS, Row, Sheet, top_of

BLOCK = 1 << 16
LONGEST_RECORD = 100_000_000  # characters; beyond that, a bracket was never closed
BETWEEN = re.compile(r"[\s,\[\]\ufeff]*")
DECODER = json.JSONDecoder(parse_float=str, parse_int=str)  # numbers stay as they were written


def is_json(text: TextIO) -> bool:
    text.seek(0)
    start = text.read(BLOCK).lstrip("\ufeff")
    is_title = re.match(r"\{.*\}\s*\n\s*[^\s{]", start)  # one line of settings above a CSV table
    return bool(re.match(r'\s*(\[\s*)?\{\s*"|\s*\[\s*\]\s*$', start)) and not is_title


def json_sheet(text: TextIO, encoding: str) -> Sheet:
    first = list(islice(_records(text), TOP_ROWS))
    if len(first) == 1 and all(isinstance(cells, list | dict) for cells in first[0].values()):
        return frame_sheet(first[0])
    names = list(dict.fromkeys(name for record in first for name in record))

    def rows() -> Iterator[Row]:
        yield names
        for record in _records(text):
            yield [text_of(record.get(name)) for name in names]

    return Sheet(rows=rows, top=top_of(rows()), encoding=encoding, counting=RECORDS)


def _records(text: TextIO) -> Iterator[dict[str, Any]]:
    """One at a time, where `json.load` would hold many times the file's size."""
    text.seek(0)
    buffer, at, count, depth = "", 0, 0, 0
    while True:
        if between := BETWEEN.match(buffer, at):
            at, depth = between.end(), depth + between[0].count("[") - between[0].count("]")
        try:
            record, at = DECODER.raw_decode(buffer, at)
        except (ValueError, RecursionError):
            rest = buffer[at:]
            more = text.read(max(BLOCK, len(rest))) if len(rest) < LONGEST_RECORD else ""
            if more:
                buffer, at = rest + more, 0
                continue
            if not rest and not depth:
                return
            record = None
        count += 1
        if not isinstance(record, dict):
            raise ValueError(
                _(
                    "Record {row} is cut off, or is not a JSON object. "
                    "Write the file again, with an object for each example.",
                    row=count,
                )
            )
        yield record
