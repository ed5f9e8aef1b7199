"""The rows of JSON Lines, of a JSON array of records, and of a JSON object of columns."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import count, islice
from typing import Any

from ..text import _
from .frames import frame_sheet, text_of
from .sheets import RECORDS, TOP_ROWS, Row, Sheet, top_of

BETWEEN = re.compile(r"[\s,\[\]\ufeff]*")
DECODER = json.JSONDecoder(parse_float=str, parse_int=str)  # numbers stay as they were written


def is_json(start: str) -> bool:
    is_title = re.match(r"\{.*\}\s*\n\s*[^\s{]", start)  # one line of settings above a CSV table
    return bool(re.match(r'\s*(\[\s*)?\{\s*"|\s*\[\s*\]\s*$', start)) and not is_title


def json_sheet(text: str, encoding: str) -> Sheet:
    first = list(islice(_records(text), TOP_ROWS))
    if len(first) == 1 and all(isinstance(cells, list | dict) for cells in first[0].values()):
        return frame_sheet(first[0])
    names = list(dict.fromkeys(name for record in first for name in record))

    def rows() -> Iterator[Row]:
        yield names
        for record in _records(text):
            yield [text_of(record.get(name)) for name in names]

    return Sheet(rows=rows, top=top_of(rows()), encoding=encoding, counting=RECORDS)


def _records(text: str) -> Iterator[dict[str, Any]]:
    """Each object, whether they stand in an array, on lines, or one after another."""
    at, depth = 0, 0
    for number in count(1):
        gap = BETWEEN.match(text, at)[0]  # type: ignore[index]
        at, depth, record = at + len(gap), depth + gap.count("[") - gap.count("]"), None
        if at == len(text) and not depth:
            return
        with suppress(ValueError, RecursionError):
            record, at = DECODER.raw_decode(text, at)
        if not isinstance(record, dict):
            raise ValueError(
                _(
                    "Record {row} is cut off, or is not a JSON object. "
                    "Write the file again, with an object for each example.",
                    row=number,
                )
            )
        yield record
