"""What the front page shows: the course's parts, the egg game, and the picture of a shared link."""

import re
from dataclasses import dataclass
from pathlib import Path

from markupsafe import Markup, escape
from matplotlib.figure import Figure

import prfkit as pk
from prfkit.plots.style import settings
from prfkit.text import _

from ..editions import Edition
from . import markup
from .lesson import Chapter

LISTED = re.compile(r"(?m)^- \[.*\.ipynb\)$")


@dataclass
class Part:
    title: str
    about: Markup
    chapters: list[Chapter]


def parts_of(contents: Edition, chapters: list[Chapter]) -> list[Part]:
    """As the contents page groups the lessons. The first part is the core."""
    opening, *sections = _sections(contents)
    parts = []
    for title, text in [(_("Lessons"), "\n".join(LISTED.findall(opening[1]))), *sections]:
        listed = [
            x for x in chapters if f"]({x.edition.path.name})" in "".join(LISTED.findall(text))
        ]
        parts += [Part(title, _prose(text), listed)] if listed else []
    return parts


def opening_of(contents: Edition) -> tuple[str, Markup]:
    """The title and the words below it: an instructor's own, if they gave their course a name."""
    title, text = _sections(contents)[0]
    if title != _("Contents"):
        return title, _prose(text)
    lead = _(
        "A spam filter, a medical test and a smoke alarm all say yes or no. This free course "
        "teaches you to judge them, with precision, recall and the rest."
    )
    return _("How good is a yes or a no?"), escape(lead)


def _sections(contents: Edition) -> list[tuple[str, str]]:
    whole = "\n".join(cell.source for cell in contents.cells("web")).removeprefix("# ")
    return [text.partition("\n")[::2] for text in whole.split("\n## ")]


def _prose(text: str) -> Markup:
    return markup.phrase(LISTED.sub("", text).strip())


def egg_game() -> Markup:
    return Markup(pk.widgets.egg_game()._repr_mimebundle_()[0]["text/html"])


def write_card(path: Path) -> None:
    """1200 by 630, as the sites that show a link's picture ask."""
    eggs = pk.datasets.eggs()
    with settings():
        figure = Figure((6, 3.15), dpi=200)
        figure.text(0.5, 0.87, _("How good is a yes or a no?"), size=19, ha="center")
        ax = figure.add_axes((0.14, 0.04, 0.8, 0.76))
        pk.plots.score_line(pk.sweep(eggs.y_true, eggs.y_score), 0.5, eggs=True, ax=ax)
        ax.set(title="", xlabel="", xticks=[])
        ax.spines[:].set_visible(False)
        ax.legend([], [])
        figure.savefig(path)
