"""`practice`: a fresh question, most likely on what the reader got wrong."""

import random
from dataclasses import dataclass, field
from numbers import Integral
from typing import Any

from ..text import _
from . import checking, shown
from .bank import names_after, phrase
from .drawing import Family
from .families import drawn, families, of_lessons
from .feedback import Feedback, as_shown

SEEDS = 100_000  # so that an id is short enough to read out


@dataclass(frozen=True)
class Practice:
    """A drawn question. A notebook shows it; in a script, print it."""

    id: str
    _item: dict[str, Any] = field(repr=False, compare=False)
    _is_resumed: bool = field(default=False, repr=False, compare=False)

    @property
    def prompt(self) -> str:
        """The question and its options, in Markdown."""
        return self._markdown()

    def check(self, answer: object) -> Feedback:
        return checking.check(self.id, answer)

    def __str__(self) -> str:
        return f"{self.prompt}\n\n{self._footer()}"

    def _markdown(self, picture: str = "") -> str:
        options = [f"- **{x}**: {phrase(y)}" for x, y in self._item.get("options", {}).items()]
        parts = [str(phrase(self._item["prompt"])), picture, "\n".join(options)]
        return "\n\n".join(filter(None, parts))

    def _footer(self) -> str:
        how = (
            _('Answer with a letter in quotes, such as `"a"`.')
            if self._item["kind"] == "choice"
            else _("Answer with a number or a sum. Write 25% as `0.25`.")
        )
        footer = _("{how} This is question `{id}`.", how=how, id=self.id)
        resumed = _("This notebook was saved with that question. Run the cell again for another.")
        return f"{footer}\n\n{resumed}" if self._is_resumed else footer

    def _repr_mimebundle_(self, **_options: Any) -> tuple[dict[str, str], dict[str, str]]:
        code, key = self._item.get("figure"), self._item.get("key", "")
        picture = as_shown(eval(code, names_after(key))) if code else ""
        markdown = f"{self._markdown(picture)}\n\n{self._footer()}"
        return {"text/plain": str(self), "text/markdown": markdown}, {shown.MARK: self.id}


def practice(lessons: str | int, seed: int | None = None) -> Practice:
    """A fresh question on a lesson, "03", or on a range of them, "01-05".

    >>> practice("01", seed=7) == practice("01", seed=7)
    True
    """
    among = of_lessons(lessons, families())
    if seed is not None and not (isinstance(seed, Integral) and seed >= 0):
        raise ValueError(_("The seed must be a whole number, 0 or more, not {seed!r}.", seed=seed))
    # After Run All Above in a reopened notebook, the answer that was typed must keep its question.
    saved = "" if shown.ids or seed is not None else shown.saved()
    item = drawn(saved) if any(saved.startswith(f"{x.id}.") for x in among) else None
    is_resumed = item is not None
    if seed is not None:
        item = among[seed % len(among)].draw(int(seed))
    elif item is None:
        dice = random.SystemRandom()  # a notebook may have seeded `random`
        (family,) = dice.choices(among, [_weight(family) for family in among])
        item = family.draw(dice.randrange(SEEDS))
    shown.ids.append(item["id"])
    return Practice(item["id"], item, is_resumed)


def _weight(family: Family) -> float:
    run = checking.run_of(family.id)
    follows = [f"{family.id[:2]}.{name}" for name in family.data["follows"]]
    if run == 0 or (run is None and any(checking.wrong_tries[x] for x in follows)):
        return 12
    is_last = shown.ids and shown.ids[-1].startswith(f"{family.id}.")
    return 1 if is_last or (run or 0) >= checking.ENOUGH else 4
