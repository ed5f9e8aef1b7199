"""The one judge of answers, with its hints and progress. The questions themselves are data."""

from . import bank, families
from .bank import find, key
from .checking import check, wrong_tries
from .drawing import Dice, Family
from .feedback import Feedback, as_shown
from .judge import SLIPS, Fault, joined, judge_value
from .judge_functions import judge_function
from .matching import leeway, matches, numbers_in
from .practising import practice
from .questions import NOT_IT, Choice
from .shown import REPLY
from .standing import progress
from .tracebacks import advice

__all__ = [
    "NOT_IT",
    "REPLY",
    "SLIPS",
    "Choice",
    "Dice",
    "Family",
    "Fault",
    "Feedback",
    "advice",
    "as_shown",
    "bank",
    "check",
    "families",
    "find",
    "joined",
    "judge_function",
    "judge_value",
    "key",
    "leeway",
    "matches",
    "numbers_in",
    "practice",
    "progress",
    "wrong_tries",
]
