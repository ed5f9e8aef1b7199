"""The one judge of answers, with its hints and progress. The questions themselves are data."""

from . import bank, families, record
from .bank import find, key
from .calling import Outcome, call, failing_line
from .checking import check
from .drawing import Dice, Family, filled
from .feedback import REPLY, Feedback, Reveal, as_shown, form_words, inline
from .judge import SLIPS, Fault, joined, judge_value
from .judge_functions import judge_function
from .matching import leeway, matches, numbers_in
from .practising import practice
from .questions import NOT_IT, Choice
from .standing import progress
from .tracebacks import advice
