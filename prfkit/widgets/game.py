"""The egg game."""

from matplotlib.axes import Axes

from .. import datasets
from ..confusion import ConfusionMatrix
from ..counts import outcome_of
from ..plots.eggs import captions, egg_headings, feel
from ..text import _
from .controls import Answers
from .explorer import Explorer, panels
from .tables import counts_line, layout_of, outcomes_of


def egg_game() -> Explorer:
    """Feel an egg, say boiled or raw, see it cracked, and watch your own tally grow.

    It shows no metric, because the lesson goes on to ask the reader for their formulas.
    """
    eggs = datasets.eggs()
    down, across = egg_headings()
    words = {
        "egg": _("Egg {n} of 100 has a firmness of {x}. Boiled or raw?"),
        "empty": _("The tray is empty. Start again to try another way of guessing."),
        "waiting": _("No egg is cracked yet."),
        "feel": _("How the egg in your hand feels"),
        "wobbly": _("0: wobbly"),
        "firm": _("1: firm"),
        "boiled": _("Say boiled"),
        "raw": _("Say raw"),
        "again": _("Start again"),
        "tally": _("Your tally"),
    }
    stories = {
        outcome_of(was, said): {"captions": captions(said, was), "isBoiled": was}
        for was in (False, True)
        for said in (False, True)
    }

    def still() -> Axes:
        return feel(eggs.y_score[0], *panels(6, 1.7, "A"))

    return Explorer(
        "game",
        _("The egg game"),
        {"guesses": Answers([], 0, len(eggs.y_true))},
        data={
            "firmness": eggs.y_score,
            "outcomes": outcomes_of(eggs.y_true),
            "stories": stories,
            "layout": layout_of("tp-first") | {"down": down, "across": across},
        },
        words=words,
        text=[
            words["egg"].format(n=1, x=eggs.y_score[0]),
            words["waiting"],
            counts_line(ConfusionMatrix(tp=0, fp=0, fn=0, tn=0)),
        ],
        still=still,
    )
