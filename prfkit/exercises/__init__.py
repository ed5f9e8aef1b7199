"""The one judge of answers, with its hints and progress. The questions themselves are data."""

from . import bank
from .bank import find, key
from .checking import check, progress, wrong_tries
from .feedback import Feedback, as_shown
from .judge import Fault, joined, judge_value
from .judge_functions import judge_function
from .matching import leeway, matches, numbers_in
from .questions import Choice
from .tracebacks import advice

__all__ = [
    "Choice",
    "Fault",
    "Feedback",
    "advice",
    "as_shown",
    "bank",
    "check",
    "find",
    "joined",
    "judge_function",
    "judge_value",
    "key",
    "leeway",
    "matches",
    "numbers_in",
    "progress",
    "wrong_tries",
]
