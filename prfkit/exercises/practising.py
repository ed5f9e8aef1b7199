"""`practice`: a fresh question on an idea that the reader does not hold yet."""

import random
from dataclasses import dataclass, field
from numbers import Integral
from typing import Any

from ..text import _
from ..text.cells import with_money
from . import record
from .bank import names_after, phrase, question_of
from .checking import judge, latest
from .drawing import Family
from .families import families, of_lessons
from .feedback import Feedback, as_shown
from .standing import Idea, ideas_of

SEEDS = 100_000  # so that an id is short enough to read out
CANDIDATES = 12  # drawn at once, to find a case that has not come up lately


@dataclass(frozen=True)
class Practice:
    """A drawn question. A notebook shows it with a place to answer; in a script, print it."""

    id: str
    _item: dict[str, Any] = field(repr=False, compare=False)
    _among: list[Family] = field(repr=False, compare=False)

    @property
    def prompt(self) -> str:
        """The question and its options, in Markdown."""
        return self._markdown()

    def check(self, answer: object) -> Feedback:
        return judge(self.id, answer)

    def __str__(self) -> str:
        return f"{self.prompt}\n\n" + _("This is question `{id}`.", id=self.id)

    def _markdown(self, *, is_shown: bool = False, has_options: bool = True) -> str:
        item, code = self._item, self._item.get("figure")
        options = [f"- **{x}**: {phrase(y)}" for x, y in item.get("options", {}).items()]
        parts = [
            (with_money if is_shown else str)(str(phrase(item["prompt"]))),
            is_shown and code and as_shown(eval(code, names_after(item["key"]))),
            "\n".join(options) * has_options,
            question_of(item).precision(),
        ]
        return "\n\n".join(map(str, filter(None, parts)))

    def _ipython_display_(self) -> None:
        from IPython.display import publish_display_data

        if not record.request():  # nobody could answer, as when a notebook is exported
            shown = {"text/plain": str(self), "text/markdown": self._markdown(is_shown=True)}
            publish_display_data(shown)
            return
        from .desk import Desk  # slow to import

        Desk(self, lambda: _fresh(self._among)).show()


def practice(lessons: str | int, seed: int | None = None) -> Practice:
    """A fresh question on a lesson, "03", or on a range of them, "01-05".

    >>> practice("01", seed=7) == practice("01", seed=7)
    True
    """
    among = of_lessons(lessons, families())
    if seed is None:
        return _fresh(among)
    if not (isinstance(seed, Integral) and seed >= 0):
        raise ValueError(_("The seed must be a whole number, 0 or more, not {seed!r}.", seed=seed))
    return _given(among[seed % len(among)].draw(int(seed)), among)


def _fresh(among: list[Family]) -> Practice:
    dice, answers = random.SystemRandom(), record.answers()  # a notebook may have seeded `random`
    ideas = ideas_of(among, answers)
    ideas = [idea for idea in ideas if not idea.is_held] or ideas
    (idea,) = dice.choices(ideas, [_weight(idea, answers) for idea in ideas])
    lately = {case: place for place, (case, _was_right) in enumerate(idea.tries)}
    items = map(idea.family.draw, dice.sample(range(SEEDS), CANDIDATES))
    return _given(min(items, key=lambda x: (x["id"] in answers, lately.get(x["case"], -1))), among)


def _weight(idea: Idea, answers: dict[str, record.Answer]) -> int:
    follows = [f"{idea.family.id[:2]}.{name}" for name in idea.family.data["follows"]]
    has_erred = any(answers.get(name, record.BLANK)["tries"] for name in follows)
    if not idea.run and (idea.tries or has_erred):
        return 12
    return 1 if latest.id.startswith(f"{idea.family.id}.") else 4


def _given(item: dict[str, Any], among: list[Family]) -> Practice:
    latest.id, latest.shown_at = item["id"], 0
    return Practice(item["id"], item, among)
