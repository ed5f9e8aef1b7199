"""Text that a person typed or saved: how it is read, and how a message shows it."""

import re
from contextlib import suppress

INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\x1a"))
TO_ASCII = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {ord("−"): ord("-")}
CODE_OR_TEX = r"```(?s:.*?)```|`[^`\n]+`|\$\$(?s:.+?)\$\$|\$(?! )[^$\n]+(?<![ \\])\$(?![0-9])"
MONEY = "<span>&#36;</span>"  # a dollar sign that Jupyter does not take for a formula's


def with_money(markdown: str) -> str:
    """So that "$40 and $900" is not set as a formula. They are told apart by Pandoc's rule."""
    return re.sub(rf"({CODE_OR_TEX})|\\*\$", lambda found: found[1] or MONEY, markdown)


def trimmed(cell: str) -> str:
    return (cell if cell.isprintable() else cell.translate(INVISIBLE)).strip()


def number_in(cell: str) -> float | None:
    """The cell's number, or None where it holds anything else.

    >>> [number_in(cell) for cell in ["0,95", "95 %", "９.５E-1", "nan"]]
    [0.95, 0.95, 0.95, None]
    """
    text = trimmed(cell if cell.isascii() else cell.translate(TO_ASCII)).replace(",", ".")
    if text.endswith("%"):
        text = text[:-1].rstrip() + "e-2"  # exact, where dividing by 100 would round twice
    if "_" not in text and "nan" not in text.lower():  # Python would read 1_0 as 10
        with suppress(ValueError):
            return float(text)
    return None


def printable(text: str) -> str:
    r"""Text from a file, without the control codes that a terminal would obey.

    >>> printable("<b>\x1b[2J")
    '<b>\\x1b[2J'
    """
    controls = "[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
    return re.sub(controls, lambda code: repr(code[0])[1:-1], text)


def shown(label: object) -> str:
    """A label from a file, cut short enough to head a row."""
    text = str(label)
    return printable(text[:60]) + "…" * (len(text) > 60)


def quoted(*texts: str, most: int = 30) -> str:
    """Cells or names for a message, cut short where they are long or many.

    >>> quoted("a", "b", "c", most=2)
    "'a', 'b', …"
    """
    return ", ".join([f"'{shown(text)}'" for text in texts[:most]] + ["…"] * (len(texts) > most))
