"""The explorer of luck: test set after test set, for two models whose true gap is known."""

import numpy as np
from matplotlib.axes import Axes

from ..plots.descriptions import describe
from ..plots.style import BASELINE, drawing, legend, line_style
from ..text import _
from .controls import Slider
from .explorer import Explorer, panels

SIZES, GAPS, DRAWS = (50, 100, 200, 500, 1000, 2000, 5000), (0, 1, 2, 5, 10), 100
WEAKER = 80  # per cent right
REACH = 30  # points of accuracy, from the middle of the chart to its edge


def right_answers(size: int, gap: int) -> list[list[int]]:
    """How many model A, then B, got right on each simulated test set. They err independently."""
    # With this seed it opens on just the true gap, which gives away nothing of lesson 09's guess.
    random = np.random.RandomState([size, gap, 7])
    return [random.binomial(size, rate / 100, DRAWS).tolist() for rate in (WEAKER + gap, WEAKER)]


def luck_explorer() -> Explorer:
    """Draw test set after test set, and watch the winner change with the size and the true gap."""
    words = {
        "across": _("Test set"),
        "up": _("A's lead, in points of accuracy"),
        "truth": _("True gap"),
        "level": _("No difference"),
        "draw": _("Draw another test set"),
        "last": _("Test set {n}: A got {a} right, and B {b}."),
        "tally": _("A won {a}, B won {b}, and {ties} were level."),
    }
    (a, *_later), (b, *_later) = right_answers(100, 2)
    first = words["last"].format(n=1, a=a, b=b)

    def still() -> Axes:
        with drawing(panels(7.2, 3.4, "A")[0], 0, 0) as ax:
            truth = ax.axhline(2, label=words["truth"], **line_style(0))
            legend(ax, [truth, ax.axhline(0, label=words["level"], **BASELINE)])
            ax.plot(1, a - b, "o", color=line_style(0 if a > b else 1)["color"])
            ax.set(
                xlim=(0, DRAWS), ylim=(-REACH, REACH), xlabel=words["across"], ylabel=words["up"]
            )
            describe(ax, first.rstrip(".。"))
        return ax

    gaps = {x: _("A {a}%, B {b}%", a=WEAKER + x, b=WEAKER) for x in GAPS}
    return Explorer(
        "luck",
        _("Test set explorer"),
        {
            "draws": Slider(_("Test sets drawn"), 1, {n: str(n) for n in range(1, DRAWS + 1)}),
            "size": Slider(_("Examples in each"), 100, {n: f"{n:,}" for n in SIZES}),
            "gap": Slider(_("True accuracy"), 2, gaps),
        },
        data={"right": [[right_answers(n, gap) for gap in GAPS] for n in SIZES], "reach": REACH},
        words=words,
        text=[first],
        still=still,
    )
