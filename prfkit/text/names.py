"""How numbers, outcomes and labels are written, in tables and figures alike."""

import math
import unicodedata
from collections.abc import Iterable
from itertools import islice

from .language import Phrase, _, width

OUTCOMES = {
    "tp": Phrase("True positive"),
    "fp": Phrase("False positive"),
    "fn": Phrase("False negative"),
    "tn": Phrase("True negative"),
}
AVERAGES = {
    "macro": Phrase("Macro average"),
    "weighted": Phrase("Weighted average"),
    "micro": Phrase("Micro average"),
}


def number(value: float) -> str:
    """Three decimals, or as many more as it takes not to pass for 0 or 1.

    >>> number(30 / 35), number(0.8), number(0.999999), number(1e-6), number(float("nan"))
    ('0.857', '0.8', '0.999999', '0.000001', 'undefined')
    """
    if math.isnan(value):
        return _("undefined")
    gap = min(abs(value), abs(1 - value))
    decimals = 3 if gap == 0 or gap >= 0.01 else 1 - math.floor(math.log10(gap))
    return f"{value + 0.0:.{decimals}f}".rstrip("0").rstrip(".")


def count(value: float) -> str:
    """A count, which has decimals only where it is a sum of weights.

    >>> count(19940), count(1234.567), count(0.1 + 0.2), count(9e-7)
    ('19,940', '1,234.6', '0.3', '0.0000009')
    """
    if isinstance(value, int):
        return f"{value:,}"
    decimals = max(1, 2 - math.floor(math.log10(value))) if value else 1
    return f"{value:,.{decimals}f}".rstrip("0").rstrip(".")


def short_and_apart(names: list[str], most: int = 28) -> list[str]:
    """Names without their middles where they are too wide, and numbered where they are alike.

    >>> short_and_apart(["forest_with_many_trees_v2", "svm", "svm"], 13)
    ['forest…ees_v2', 'svm', 'svm (3)']
    """
    found: list[str] = []
    for place, name in enumerate(names, 1):
        short, keep = name, most // 2
        while width(short) > most:
            short, keep = f"{name[:keep]}…{name[-keep:]}", keep - 1
        found.append(f"{short} ({place})" if short in found else short)
    return found


def chance(p_value: float) -> str:
    return "< 0.0001" if p_value < 0.0001 else number(p_value)


def with_interval(value: float, interval: tuple[float, float]) -> str:
    """A value, and in brackets the range that its true value probably lies in."""
    if math.isnan(value):
        return number(value)
    low, high = map(number, interval)
    return _("{value} ({low} to {high})", value=number(value), low=low, high=high)


def plain(label: object) -> str:
    """A label without its case, its outer spaces and its character width.

    >>> plain(" Ｙes ")
    'yes'
    """
    return unicodedata.normalize("NFKC", str(label)).strip().casefold()


def listed(labels: Iterable[object]) -> str:
    return ", ".join(first_few(map(repr, labels), 5))


def first_few(texts: Iterable[str], most: int) -> list[str]:
    """Reads only one text more than it shows.

    >>> first_few(["a", "b", "c"], 2), first_few(["a", "b"], 2)
    (['a', 'b', '…'], ['a', 'b'])
    """
    first = [*islice(texts, most + 1)]
    return first if len(first) <= most else [*first[:most], "…"]
