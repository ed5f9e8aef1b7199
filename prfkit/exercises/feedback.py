"""How a reply looks. The answer comes with it, folded until it is earned or asked for."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from textwrap import dedent
from typing import Any

from ..text import _
from ..text.tables import as_text
from .questions import Function, OwnJudge, Question, Status

REPLY = "prfkit_reply"  # in an output's metadata, for `python -m course progress`
# Not ○ for "unattempted": in Japan that mark means "right".
LOOKS = {"right": ("✓", "#009E73"), "wrong": ("✗", "#D55E00"), "unattempted": ("✎", "#999999")}


@dataclass(frozen=True)
class Reveal:
    question: Question
    is_open: bool
    show: Callable[[], Any] | None = None  # the notebook's own picture, in place of the key's

    def html(self) -> str:
        body = self._picture() + "".join(
            map(_paragraph, str(self.question.reveal or "").split("\n"))
        )
        if self.is_open:
            return body
        solution = as_text(dedent(self.question.solution()).strip("\n"))
        if isinstance(self.question, Function | OwnJudge):
            body = f"<pre><code>{solution}</code></pre>" * bool(solution) + body
        else:
            body = f"<p>{_('The answer:')} <strong>{solution}</strong></p>{body}"
        label = f'<summary style="cursor: pointer; opacity: 0.75">{_("Show the answer")}</summary>'
        return f'<details style="margin-top: 0.4em">{label}{body}</details>' if body else ""

    def _picture(self) -> str:
        if not (draw := self.show or self.question.picture):
            return ""
        try:
            return as_shown(draw())
        except Exception as error:  # the key's own picture may be for another release of prfkit
            if not self.show:
                return ""
            if not isinstance(error, NameError):
                raise
            return _paragraph(_("Run the cells above first, and the picture will be here."))


@dataclass(frozen=True)
class Feedback:
    """What `check` found. A notebook shows it; in a script, print it."""

    exercise: str
    status: Status
    message: str = field(repr=False)
    reveal: Reveal | None = field(default=None, repr=False, compare=False)
    _kept: dict[str, Any] | None = field(default=None, repr=False, compare=False)  # when saved
    _is_slip: bool = field(default=False, repr=False, compare=False)

    def __bool__(self) -> bool:
        return self.status == "right"

    def __str__(self) -> str:
        return f"{self._look[0]} {self.message}"

    @property
    def _look(self) -> tuple[str, str]:
        return LOOKS["unattempted" if self._is_slip else self.status]

    def html(self) -> str:
        body = f"<div>{as_text(self)}</div>" + (self.reveal.html() if self.reveal else "")
        return note(body, self._look[1])

    def _repr_mimebundle_(self, **_options: Any) -> tuple[dict[str, str], dict[str, Any]]:
        data = {"text/plain": str(self), "text/html": self.html()}
        return data, {REPLY: self._kept} if self._kept else {}


def form_words() -> dict[str, str]:
    """What a place to answer says, in a notebook and on the web, by the names that scripts use."""
    return {
        "yourAnswer": _("Your answer"),
        "check": _("Check"),
        "giveUp": _("Give up and see the answer"),
        "another": _("Next question"),
        "choose": _("Choose one of the options, then check it."),
        "blank": _("Type a number or a calculation in each box, then check it."),
        "unreadable": _(
            "“{typed}” could not be read as a number, so it was not judged. Type it like 0.25, "
            "25% or 1/4."
        ),
        "ambiguous": _(
            "“{typed}” can be read in more than one way, so it was not judged. Use a point for "
            "decimals, and a sign such as + or / between numbers."
        ),
        "byZero": _("“{typed}” divides by zero, so it was not judged."),
    }


def as_shown(picture: Any) -> str:
    """A figure, a table or anything else, as HTML."""
    if hasattr(picture, "figure"):
        from ..plots.picture import as_html  # slow to import, and most replies need none

        return f"<p>{as_html(picture)}</p>"
    return str(picture.html()) if hasattr(picture, "html") else f"<pre>{as_text(picture)}</pre>"


def note(html: str, colour: str) -> str:
    style = f"border-left: 4px solid {colour}; padding: 0.3em 0.7em; line-height: 1.5"
    return f'<div style="{style}">{html}</div>'


def inline(text: str) -> str:
    """As HTML, with its `code` and **bold**."""
    html = re.sub(r"`(.+?)`", r"<code>\1</code>", as_text(text))
    return re.sub(r"\*\*(?![^<]*</code>)(.+?)\*\*", r"<strong>\1</strong>", html)


def _paragraph(text: str) -> str:
    return f'<p style="margin: 0.5em 0">{inline(text)}</p>' if text else ""
