"""What a beginner probably meant, where Python's own error does not say."""

import re

from ..text import Phrase
from .calling import failing_line

# A pattern in an error, one in the line that raised it, and the slip. The first that fits wins.
PYTHON_SLIPS = [
    (
        "truth value of an|bitwise_|for [&|]",
        r"[=<>]\s*[\w.]+\s*[&|]\s*[\w.]+\s*[=!<>]",
        Phrase("Put brackets round each comparison: Python does & before it compares."),
    ),
    (
        "truth value of an",
        r"[<>]=?\s*[\w.]+\s*[<>]",
        Phrase("An array cannot stand between two comparisons. Write (a < x) & (x < b)."),
    ),
    (
        "truth value of an",
        r"\bnot\b(?!.*[=<>])",
        Phrase("not cannot tell whether an array is empty. Ask whether its len(…) is 0."),
    ),
    (
        "truth value of an",
        r"^(?!.*\b(if|elif|while)\b).*\b(and|or)\b",
        Phrase("Join masks with & or |, not with and or or, and bracket each comparison."),
    ),
    (
        "truth value of an",
        "",
        Phrase(
            "A whole array stands where one number or one True or False is needed. "
            "To count a mask, add .sum(); for an array's size, use len(…)."
        ),
    ),
    (r"for \^", "", Phrase("In Python a power is written **, not ^.")),
    (
        "object is not callable",
        r"[\d)]\s*\(",
        Phrase("Is a * missing before a bracket? Python needs each one written."),
    ),
    ("method'", r"\.\w+\b(?!\()", Phrase("A method needs its brackets: .sum(), not .sum.")),
]


def python_slip(error: BaseException) -> Phrase | None:
    _number, line = failing_line(error)
    for words, pattern, advice in PYTHON_SLIPS:
        if re.search(words, str(error)) and re.search(pattern, line):
            return advice
    return None
