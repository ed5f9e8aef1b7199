"""Formulas that no spreadsheet program has worked out. openpyxl shows them as empty, or as 0."""

import re
from collections import defaultdict
from collections.abc import Callable
from typing import IO
from xml.etree.ElementTree import iterparse

from openpyxl.utils import coordinate_to_tuple

from .sheets import Formulas

FORMULA = re.compile(rb"[<:]f[\s/>]")
FROM_A_SCRIPT = re.compile(rb"""fullCalcOnLoad=["'](1|true)""")  # saving from Excel clears this


def formulas_in(
    source: Callable[[], IO[bytes]], workbook_xml: bytes, header_row: int
) -> dict[int, Formulas]:
    """For each column with formulas under the header, whether their values can be trusted."""
    unsaved: dict[int, int] = {}
    saved: dict[int, dict[bool, int]] = defaultdict(dict)  # the first row with 0, and without
    row = 0
    with source() as xml:
        if not _has_formulas(xml):
            return {}
    with source() as xml:
        for _event, element in iterparse(xml):
            if not element.tag.endswith("}row"):
                continue
            row, index = int(float(element.get("r", row + 1))), -1
            for cell in element if row > header_row else ():
                place = cell.get("r")
                index = coordinate_to_tuple(place)[1] - 1 if place else index + 1
                if cell.find("{*}f") is not None:
                    value = cell.findtext("{*}v")
                    if value or cell.get("t") == "inlineStr":
                        saved[index].setdefault(value == "0", row)
                    elif value is None or cell.get("t") != "str":  # else it came to ""
                        unsaved.setdefault(index, row)
            element.clear()
    is_scripted = bool(FROM_A_SCRIPT.search(workbook_xml))
    zeros = {i: Formulas(rows[True], is_scripted) for i, rows in saved.items() if False not in rows}
    return zeros | {index: Formulas(row, True) for index, row in unsaved.items()}


def _has_formulas(xml: IO[bytes]) -> bool:
    """Many times quicker than parsing."""
    block = b""
    while more := xml.read(1 << 20):
        if FORMULA.search(block := block[-2:] + more):
            return True
    return False
