"""How the class did on each question, and where to begin."""

from collections import Counter
from dataclasses import dataclass

from .gathering import Class
from .questions import Mistake, Question

MOST_MISTAKES = 3
MOST_TO_BEGIN_WITH, MOST_FROM_THE_FURTHEST = 5, 3


@dataclass(frozen=True)
class Tally:
    """Each figure is a number of students."""

    question: Question
    tried: int
    right: int
    erred: int  # at any try
    with_history: int
    right_at_once: int  # of those
    mistakes: list[tuple[Mistake, int]]  # the commonest
    other: int


def tally(group: Class, question: Question) -> Tally:
    answers = [row.answers[question] for row in group.rows if question in row.answers]
    made = Counter(mistake for answer in answers for mistake in answer.mistakes)
    named = sorted(((x, made[x]) for x in question.mistakes if made[x]), key=lambda x: -x[1])
    return Tally(
        question,
        tried=len(answers),
        right=sum(x.is_right for x in answers),
        erred=sum(bool(x.mistakes) for x in answers),
        with_history=sum(x.has_history for x in answers),
        right_at_once=sum(x.has_history and not x.mistakes for x in answers),
        mistakes=named[:MOST_MISTAKES],
        other=made[None],
    )


def hardest(group: Class, tallies: list[Tally]) -> list[Tally]:
    """By who erred, as most go on until they are right. A guess is meant to be missed."""
    missed = [x for x in tallies if x.erred and not x.question.is_guess]
    missed.sort(key=lambda x: (-x.erred, x.right))
    # A file from the web edition holds the whole term, and week 1 must not lead for ever.
    furthest = _furthest(group)
    first = [x for x in missed if x.question.lesson == furthest][:MOST_FROM_THE_FURTHEST]
    return [*first, *(x for x in missed if x not in first)][:MOST_TO_BEGIN_WITH]


def _furthest(group: Class) -> str | None:
    """The last lesson that half of those who answered anything have begun."""
    begun = [{x.lesson for x in row.answers} for row in group.rows if row.answers]
    reached = [x for x in group.asked if 2 * sum(x in each for each in begun) >= len(begun)]
    return reached[-1] if reached else None
