"""Call a student's function so that nothing it does can stop the notebook, and read its errors."""

import contextlib
import copy
import io
import linecache
import os
import re
import sys
import sysconfig
import traceback
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import FrameType
from typing import Any

import numpy as np

from ..text import Phrase

MOST_LINES = 2_000_000  # far more than any answer here runs
LIBRARIES = {"prfkit": "prfkit", "sklearn": "scikit-learn"}
NOT_THEIRS = ("<frozen", sysconfig.get_path("stdlib"), f"{Path(__file__).parents[1]}{os.sep}")

# A pattern in an error, one in the line that raised it, and the slip. The first that fits wins.
PYTHON_SLIPS = [
    (
        "truth value of an|bitwise_|for [&|]",
        r"[=<>]\s*[\w.]+\s*[&|]\s*[\w.]+\s*[=!<>]",
        Phrase("Put brackets around each comparison: Python does & before it compares."),
    ),
    (
        "truth value of an",
        r"[<>]=?\s*[\w.]+\s*[<>]",
        Phrase("With arrays, a < x < b does not work. Write (a < x) & (x < b)."),
    ),
    (
        "truth value of an",
        r"\bnot\b(?!.*[=<>])",
        Phrase("“not” does not work on an array. To see if it is empty, use len(…) == 0."),
    ),
    (
        "truth value of an",
        r"^(?!.*\b(if|elif|while)\b).*\b(and|or)\b",
        Phrase("Join masks with & or |, not “and” or “or”. Put each comparison in ( )."),
    ),
    (
        "truth value of an",
        "",
        Phrase(
            "Python needs one number, or one True or False, but got a whole array. "
            "To count a mask, add .sum(); for an array's size, use len(…)."
        ),
    ),
    (r"for \^", "", Phrase("In Python a power is written **, not ^.")),
    (
        "object is not callable",
        r"[\d)]\s*\(",
        Phrase("Is a * missing before a bracket? Write 2 * (a + b), not 2(a + b)."),
    ),
    ("method'", r"\.\w+\b(?!\()", Phrase("A method needs its brackets: .sum(), not .sum.")),
]


class Endless(BaseException):
    """Not an Exception, so that the student's own `except Exception` lets it through."""


@dataclass
class Outcome:
    result: Any = None  # or the exception that was raised
    library: str = ""  # one of LIBRARIES that was called, by whatever alias
    printed: bool = False

    @property
    def never_ended(self) -> bool:
        return isinstance(self.result, Endless | KeyboardInterrupt)


def call(function: Callable[..., Any], arguments: Sequence[Any]) -> Outcome:
    """Call it on its own copy of the arguments, in which each list is an array."""
    outcome, lines, caller = Outcome(), 0, sys._getframe()

    def count_line(*_event: Any) -> Any:
        nonlocal lines
        lines += 1
        if lines > MOST_LINES:
            raise Endless
        return count_line

    def enter(frame: FrameType, *_event: Any) -> Any:
        library = LIBRARIES.get(str(frame.f_globals.get("__name__")).partition(".")[0])
        if library and not outcome.library and not _is_importing(frame, caller):
            outcome.library = library
        return count_line if _is_theirs(frame) else None

    given = [np.array(x) if isinstance(x, list) else copy.deepcopy(x) for x in arguments]
    tracer = sys.gettrace()
    # Its prints and NumPy's 0/0 warning would repeat for every input that is tried.
    with warnings.catch_warnings(action="ignore"), contextlib.redirect_stdout(io.StringIO()) as out:
        sys.settrace(enter)
        try:
            outcome.result = function(*given)
        except BaseException as error:
            outcome.result = error
        finally:
            sys.settrace(tracer)
    outcome.printed = bool(out.getvalue())
    return outcome


def failing_line(error: BaseException) -> tuple[int, str]:
    """The number and the text of the student's own line that raised the error, or (0, "")."""
    for frame, number in reversed(list(traceback.walk_tb(error.__traceback__))):
        if _is_theirs(frame):
            return number, linecache.getline(frame.f_code.co_filename, number).strip()
    return getattr(error, "failing_line", (0, ""))  # one from another process has no traceback


def python_slip(error: BaseException) -> Phrase | None:
    """What a beginner probably meant, where Python's own error does not say."""
    _number, line = failing_line(error)
    for words, pattern, advice in PYTHON_SLIPS:
        if re.search(words, str(error)) and re.search(pattern, line):
            return advice
    return None


def _is_theirs(frame: FrameType) -> bool:
    file = frame.f_code.co_filename
    return not (file.startswith(NOT_THEIRS) or "site-packages" in file or "dist-packages" in file)


def _is_importing(frame: FrameType | None, caller: FrameType) -> bool:
    while frame and frame is not caller:
        if frame.f_code.co_filename.startswith("<frozen importlib"):
            return True
        frame = frame.f_back
    return False
