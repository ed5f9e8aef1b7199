"""The one judge of answers, and each lesson's key. Reading a key spoils its exercises."""

from .checking import check, find, key, progress, wrong_tries
from .feedback import Feedback
from .judge import Fault, judge_value
from .judge_functions import judge_function
from .matching import leeway, matches, numbers_in
from .questions import Choice
from .tracebacks import advice

__all__ = [
    "Choice",
    "Fault",
    "Feedback",
    "advice",
    "check",
    "find",
    "judge_function",
    "judge_value",
    "key",
    "leeway",
    "matches",
    "numbers_in",
    "progress",
    "wrong_tries",
]
