"""A question as a page shows it, drawn from an item's data."""

import re
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from markupsafe import Markup

from prfkit.exercises import bank
from prfkit.text import _, get_language

from ..sources import said
from . import markup

# What static/judge.js reads.
JUDGED_FROM = ("kind", "right", "guess", "within", "above", "names", "hints", "replies", "wrong")


@dataclass
class Question:
    """templates/question.html draws it. As it is made here, it needs no Python."""

    id: str
    data: dict[str, Any]  # as in notebooks/questions/
    reply: str  # pk.check's HTML for no answer, which holds the fold with its picture
    prompt: Markup | None = None  # in place of the data's, where the lesson has more to show
    blanks: list[str] = field(default_factory=list)  # the variable that each field sets
    starter: str = ""  # code for an editor, in place of fields
    python: dict[str, Any] | None = None  # `InPython` in static/question.js
    needs_notebook: bool = False  # to be worked out, and so is not counted

    def words(self, name: str) -> str:
        return said(self.data[name], get_language()) if name in self.data else ""

    @property
    def asking(self) -> Markup:
        return self.prompt or markup.prose(self.words("prompt"))

    @property
    def options(self) -> dict[str, Markup]:
        options = self.data.get("options", {})
        return {
            letter: markup.phrase(said(options[letter], get_language()) if options else "")
            for letter in self.data.get("replies", [])
        }

    @property
    def fields(self) -> list[tuple[str, str]]:
        """The name and the label of each."""
        if self.data["kind"] != "number" or self.starter:
            return []
        names = self.blanks or [f"number_{n + 1}" for n in range(np.size(self.data["right"]))]
        labels = [said(name, get_language()) for name in self.data.get("names", [])]
        if len(labels) != len(names):
            labels = names if names[1:] else [_("Your answer")]
        return list(zip(names, labels, strict=True))

    @property
    def precision(self) -> str:
        return str(bank.question_of(self.data).precision())

    @property
    def fold(self) -> Markup:
        found = re.search(r"(?s)<details.*</details>", self.reply)
        return Markup(found[0] if found else "")

    @property
    def for_script(self) -> dict[str, Any]:
        is_plain = self.data["kind"] in ("choice", "number")
        names = JUDGED_FROM if is_plain else ["kind"]
        item = {name: self.data[name] for name in names if name in self.data}
        return {"item": item} | ({"python": self.python} if self.python else {})
