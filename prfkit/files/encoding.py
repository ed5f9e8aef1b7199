"""Which encoding a text file was saved in."""

from collections.abc import Sequence

from ..text import _
from .options import option
from .sheets import quoted

NARROW = ("ascii", "utf-8", "cp932", "cp1252")
WIDE = ("utf-16", "utf-16-le", "utf-16-be", "utf-32")  # only in these does a table hold a 0 byte


def encodings_of(content: bytes, among: Sequence[str] = NARROW) -> list[str]:
    """The encodings that fit, the likeliest first. Other bytes are hardly ever valid UTF-8."""
    from charset_normalizer import from_bytes

    # The defaults suit prose in some language, and not a table of two words repeated.
    found = from_bytes(content, cp_isolation=list(among), threshold=10, language_threshold=1)
    names = [match.encoding.replace("_", "-") for match in found]
    return ["utf-8"] if {"ascii", "utf-8"} & set(names) else names


def encoding_of(content: bytes, name: str, wanted: str | None) -> tuple[str, list[str]]:
    """An encoding that fits the whole file, and a note if another would fit too."""
    if wanted is not None:
        try:
            str(content or b"    ", wanted)
        except UnicodeError:
            raise _unreadable(name, wanted) from None
        except (LookupError, ValueError):
            problem = _(
                "There is no encoding {name}. Try utf-8, utf-16, cp932 or cp1252.",
                name=quoted(wanted),
            )
            raise ValueError(problem) from None
        return wanted, []
    among = WIDE if b"\0" in content[:4096] else NARROW
    if not (fitting := encodings_of(content, among)):
        raise _unreadable(name, ", ".join(among))
    return fitting[0], [
        _(
            "The file is valid both as {chosen} and as {other}, and was read as {chosen}. "
            "If its words look garbled, use {option}.",
            option=option("encoding", value=other),
            chosen=fitting[0],
            other=other,
        )
        for other in fitting[1:2]
        if among is NARROW  # the wrong byte order gives no table at all
    ]


def _unreadable(name: str, tried: str) -> ValueError:
    return ValueError(
        _(
            "{name} is not a text table, or cannot be read as {tried}. "
            "Save it as CSV UTF-8 or xlsx, or name its encoding with {option}.",
            name=name,
            tried=tried,
            option=option("encoding"),
        )
    )
