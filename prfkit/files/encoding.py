"""Work out which encoding a text file was saved in."""

import codecs
import re
from typing import BinaryIO

from ..text import _
from .options import option
from .sheets import quoted

BYTE_ORDER_MARKS = {  # UTF-32's begins with UTF-16's, so it comes first
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
BLOCK = 1 << 20


def encoding_of(file: BinaryIO, name: str, wanted: str | None) -> tuple[str, list[str]]:
    """An encoding that fits the whole file, and a note if another would fit too."""
    if wanted is not None:
        _require_known(wanted)
    file.seek(0)
    start = file.read(4096)
    stated = wanted or _evident(start)
    if stated is None and b"\0" in start:
        raise ValueError(_("{name} is not a text table. Save it as CSV or xlsx.", name=name))
    if _fits(file, stated or "utf-8"):
        return stated or "utf-8", []
    fitting = [] if stated else [each for each in ("cp932", "cp1252") if _fits(file, each)]
    if not fitting:
        raise ValueError(
            _(
                "{name} cannot be read as {tried}. Save it as CSV UTF-8, "
                "or name its encoding with {option}.",
                option=option("encoding"),
                name=name,
                tried=stated or "utf-8, cp932, cp1252",
            )
        )
    if len(fitting) == 1:
        return fitting[0], []
    chosen, other = fitting if _looks_japanese(file) else fitting[::-1]
    note = _(
        "The file is valid both as {chosen} and as {other}, and was read as {chosen}. "
        "If its words look garbled, use {option}.",
        option=option("encoding", value=other),
        chosen=chosen,
        other=other,
    )
    return chosen, [note]


def _require_known(encoding: str) -> None:
    try:
        "a".encode(encoding)
    except (LookupError, ValueError):
        raise ValueError(
            _(
                "There is no encoding {name}. Try utf-8, utf-16, cp932 or cp1252.",
                name=quoted(encoding),
            )
        ) from None


def _evident(start: bytes) -> str | None:
    for mark, encoding in BYTE_ORDER_MARKS.items():
        if start.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero half of each digit and delimiter.
    even, odd = start[0::2].count(0), start[1::2].count(0)
    if abs(even - odd) > len(start) / 10:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _fits(file: BinaryIO, encoding: str) -> bool:
    decoder = codecs.getincrementaldecoder(encoding)()
    file.seek(0)
    try:
        while block := file.read(BLOCK):
            decoder.decode(block)
        decoder.decode(b"", final=True)
    except UnicodeError:
        return False
    return True


def _looks_japanese(file: BinaryIO) -> bool:
    """Western text read as cp932 gives rare kanji, stuck singly inside Latin words."""
    file.seek(0)
    while (block := file.read(BLOCK)) and block.isascii():
        pass
    votes = 0
    runs = re.findall(r"([A-Za-z]?)([^\0-\x7f]+)([A-Za-z]?)", block.decode("cp932", "ignore"))
    for before, run, after in runs:
        # Kana and everyday kanji start with these bytes; accented letters lie above them.
        has_everyday = any(0x81 <= sign.encode("cp932")[0] <= 0x98 for sign in run)
        is_word = len(run) > 1 or not (before or after)
        votes += 1 if (has_everyday and is_word) or re.search("[ｦ-ﾟ]{3}", run) else -1
    return votes >= 0
