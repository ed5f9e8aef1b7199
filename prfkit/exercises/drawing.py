"""A family and a seed give a plain item. docs/editing.md has a family's spelling.

Printed quizzes hold ids, so the changelog names each family whose seeds give other questions.
"""

import random
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from types import CodeType
from typing import Any, TypeVar

from ..text.names import number
from .bank import names_after

Thing = TypeVar("Thing")
BLANK = re.compile(r"\{([^{}]+)\}")
TRIES = 2000


class Redraw(Exception):
    """These numbers will not do."""


class Dice:
    """Built on `random()` alone, the one method whose numbers Python promises to keep."""

    def __init__(self, seed: str) -> None:
        self._random = random.Random(seed).random

    def between(self, low: int, high: int, step: int = 1) -> int:
        """A number from `low` to `high`, both included."""
        return low + step * int(self._random() * ((high - low) // step + 1))

    def pick(self, things: Sequence[Thing]) -> Thing:
        return things[self.between(0, len(things) - 1)]

    def shuffled(self, things: Sequence[Thing]) -> list[Thing]:
        return sorted(things, key=lambda _thing: self._random())

    def need(self, condition: object) -> None:
        if not condition:
            raise Redraw


@dataclass(frozen=True)
class Family:
    id: str  # such as "03.rare_alarm"
    data: dict[str, Any]  # as an item's, with blanks in its words and sums for its answers
    settings: dict[str, dict[str, Any]]  # each kind's settings, and each setting's words

    def draw(self, seed: int) -> dict[str, Any]:
        """An item as a lesson's question is stored, with its "id"."""
        return self.worked(seed)[0]

    def worked(self, seed: int) -> tuple[dict[str, Any], dict[str, Any]]:
        """The item, and the values that were drawn for it."""
        dice, names = Dice(f"{self.id}.{seed}"), names_after(self.data["key"])
        settings = [
            words
            for kind, each in self.settings.items()
            for name, words in each.items()
            if kind in self.data["settings"] or name in self.data["settings"]
        ]
        setting = dice.pick(settings or [{}])
        for _try in range(TRIES):
            with suppress(Redraw, ZeroDivisionError):
                drawn = setting | names["draw"](dice)
                values = names | drawn
                answers = self._letters if self.data["kind"] == "choice" else self._numbers
                item = answers(values, dice) | self._words(values)
                case = _value(self.data.get("case") or repr(seed), values)
                return {"id": f"{self.id}.{seed}", "case": str(case), **item}, drawn
        raise ValueError(f"{TRIES} draws in a row had answers too close, or failed a dice.need")

    def _numbers(self, values: dict[str, Any], dice: Dice) -> dict[str, Any]:
        right, wrong = float(_value(self.data["right"], values)), self._wrong(values)
        within = float(_value(self.data["within"], values))
        for a, b in combinations([right, *(value for value, _reply in wrong)], 2):
            dice.need(abs(a - b) > 2 * within + min(0.02, 0.15 * max(abs(a), abs(b))))
        wrong = [[float(value), _said(reply, values)] for value, reply in wrong]
        return {"kind": "number", "right": right, "within": within, "wrong": wrong}

    def _letters(self, values: dict[str, Any], dice: Dice) -> dict[str, Any]:
        options = {x: _said(words, values) for x, words in self.data["options"].items()}
        dice.need(all(a != b for a, b in combinations(options.values(), 2)))
        right = _value(self.data["right"], values)
        replies = dict(self._wrong(values)) | {right: self.data["praise"]}
        was = dict(zip(options, dice.shuffled(list(options)), strict=True))
        return {
            "kind": "choice",
            "options": {new: options[old] for new, old in was.items()},
            "right": {old: new for new, old in was.items()}[right],
            "replies": {new: _said(replies.get(old, {}), values) for new, old in was.items()},
        }

    def _wrong(self, values: dict[str, Any]) -> list[Any]:
        return [
            (_value(answer, values), reply)
            for answer, when, reply in self.data["wrong"]
            if _value(when, values)
        ]

    def _words(self, values: dict[str, Any]) -> dict[str, Any]:
        item = {x: _said(self.data[x], values) for x in ("title", "prompt", "reveal")}
        code = {
            field: BLANK.sub(lambda blank: repr(_value(blank[1], values)), self.data[field])
            for field in ("figure", "picture")
        }
        hints = [_said(hint, values) for hint in self.data["hints"]]
        key = self.data["key"] if any(code.values()) else ""  # it may define what they call
        return {x: v for x, v in {**item, **code, "hints": hints, "key": key}.items() if v}


def _said(words: dict[str, str], values: dict[str, Any]) -> dict[str, str]:
    return {language: filled(text, values, language) for language, text in words.items()}


def filled(text: str, values: dict[str, Any], language: str) -> str:
    """The text with its blanks filled in, the innermost first.

    >>> filled("{n * 500} {n > 1|egg|eggs}, {n / 3} or {n / 8%}", {"n": 2}, "en")
    '1,000 eggs, 0.667 or 25%'
    """

    def fill(blank: re.Match[str]) -> str:
        code, *wordings = blank[1].split("|")
        value = _value(code.removesuffix("%"), values)
        if wordings:
            return wordings[int(value)]
        if isinstance(value, dict):  # a setting's word
            return str(value.get(language, next(iter(value.values()))))
        if code.endswith("%"):
            return f"{number(100 * value)}%"
        if isinstance(value, int | float):
            return f"{value:,.0f}" if value == round(value) else number(value)
        return str(value)

    while BLANK.search(text):
        text = BLANK.sub(fill, text)
    return text


def _value(code: str, values: dict[str, Any]) -> Any:
    return eval(_compiled(code), values)


@cache
def _compiled(code: str) -> CodeType:
    return compile(code.strip(), code, "eval")
