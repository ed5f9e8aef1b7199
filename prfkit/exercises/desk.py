"""Practice as one widget: a question, a place to answer, and the ideas that are held."""

import time
from collections.abc import Callable
from itertools import pairwise
from typing import Any
from urllib.parse import quote

import ipywidgets as ipw
from anywidget import AnyWidget
from traitlets import Dict

from ..text import _
from ..widgets.script import bundle, show_while_live
from . import record
from .bank import lessons, phrase
from .checking import give_up, judge, latest
from .feedback import LOOKS, Feedback, form_words, inline, note
from .standing import as_list, held, ideas_of


class Form(AnyWidget):
    """js/desk.js reads a typed number as the web edition does, and the kernel judges it."""

    _esm = f"{bundle('desk.js')} export default desk;"
    shown = Dict().tag(sync=True)


class Desk(ipw.VBox):  # type: ignore[misc]
    """Asks a `Practice`, and then each one that `fresh` gives."""

    def __init__(self, first: Any, fresh: Callable[[], Any]) -> None:
        self._fresh, self._prompt, self._form, self._end = fresh, ipw.Output(), Form(), ipw.Output()
        self._ideas = ipw.HTML()
        super().__init__([self._prompt, self._form, self._end, self._ideas])
        self.add_class("prfkit-desk")
        self._form.on_msg(self._receive)
        self._ask(first)

    def show(self) -> None:
        wake = _("Run this cell to practise. It goes on from where you stopped.")
        show_while_live(self, "", wake)
        latest.shown_at = time.time()

    def _receive(self, _form: object, message: dict[str, Any], _buffers: object) -> None:
        if message["id"] != self._asked.id:
            return  # a second click, on a question that has gone
        match message:
            case {"does": "check", "answer": answer, "typed": typed}:
                answer = answer if isinstance(answer, str) else float(answer)
                self._draw(judge(self._asked.id, answer, typed=typed))
            case {"does": "giveUp"}:
                self._draw(give_up(self._asked._item))
            case _:
                self._ask(self._fresh())

    def _ask(self, asked: Any) -> None:
        self._asked = asked
        _write(self._prompt, asked._markdown(is_shown=True, has_options=False))
        self._draw(None)

    def _draw(self, reply: Feedback | None) -> None:
        asked, answers = self._asked, record.answers()
        ideas = ideas_of(asked._among, answers)
        self._ideas.value = as_list([(None, held(ideas)), *(idea.line for idea in ideas)])
        is_done = all(idea.is_held for idea in ideas)
        _write(self._end, _onwards(asked._among[-1].id[:2]) if is_done else "")
        news = "".join(note(inline(x), LOOKS["wrong"][1]) for x in record.news())
        options = asked._item.get("options", {})
        waiting = _("Waiting for Python. If nothing happens, run this cell again.")
        self._form.shown = {
            "id": asked.id,
            "turn": self._form.shown.get("turn", 0) + 1,  # so that the same reply is news too
            "options": [[letter, inline(str(phrase(x)))] for letter, x in options.items()],
            "reply": ("" if reply is None else reply.html()) + news,
            "status": answers.get(asked.id, record.BLANK)["status"],
            "words": form_words() | {"waiting": waiting},
        }


def _onwards(lesson: str) -> str:
    said = "**" + _("You hold every idea, so this practice is done.") + "**"
    if number := dict(pairwise(lessons())).get(lesson):
        onwards = _("Go on to lesson {n}", n=number)
        paths = [path for folder in record.FOLDERS[:1] for path in folder.glob(f"{number}_*.ipynb")]
        said += f" [{onwards}]({quote(min(paths).name)})" if paths else f" {onwards}"
    return said


def _write(output: ipw.Output, markdown: str) -> None:
    shown = {"output_type": "display_data", "data": {"text/markdown": markdown}, "metadata": {}}
    output.outputs = (shown,) * bool(markdown)
