"""The one judge of answers, and each lesson's key. Reading a key spoils its exercises."""

from .checking import check, progress
from .feedback import Feedback
from .judge import Fault, judge_value
from .judge_functions import judge_function
from .matching import matches, numbers_in

__all__ = [
    "Fault",
    "Feedback",
    "check",
    "judge_function",
    "judge_value",
    "matches",
    "numbers_in",
    "progress",
]
