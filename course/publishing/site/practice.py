"""Practice with no Python: some of each family's items, drawn now and fetched when asked for."""

from collections.abc import Iterator
from typing import Any

from markupsafe import Markup

from prfkit.exercises import Family, Reveal, as_shown, bank, families
from prfkit.text import get_language

from ..sources import said
from .questions import Question

SEEDS = range(15)


def of_lesson(number: str) -> list[Family]:
    return [family for name, family in families.families().items() if name[:2] == number]


def idea_of(family: Family) -> dict[str, Any]:
    """`Idea` in static/practice.js, with its title."""
    follows = [f"{family.id[:2]}.{name}" for name in family.data["follows"]]
    return {
        "id": family.id,
        "title": said(family.data["title"], get_language()),
        "follows": follows,
    }


def questions_of(family: Family) -> Iterator[Question]:
    for item in map(family.draw, SEEDS):
        question = Question(item["id"], item, Reveal(bank.question_of(item), is_open=False).html())
        if "figure" in item:
            picture = as_shown(eval(item["figure"], bank.names_after(item["key"])))
            question.prompt = question.asking + Markup(f'<div class="output">{picture}</div>')
        yield question
