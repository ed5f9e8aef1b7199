"""Explorers of how a measurement misleads: by luck, by leakage, and by wrong labels."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from .. import datasets, plots
from ..confusion import ConfusionMatrix
from ..inputs import Array
from ..plots.descriptions import describe
from ..plots.style import BASELINE, drawing, legend, line_style
from ..text import _
from .controls import Slider
from .explorer import USUAL, Explorer, columns_of, layout_of, metrics_line, panels

SIZES, GAPS, DRAWS = (50, 100, 200, 500, 1000, 2000, 5000), (0, 1, 2, 5, 10), 100
WEAKER = 80  # per cent right
REACH = 30  # points of accuracy, from the middle of the chart to its edge
PARTS, SHOWN, DEALS = 400, 24, 5
PHOTOS = (1, 2, 3, 4, 6)
EXAMPLES = 10_000
WRONG, POSITIVE, RIGHT = (0, 1, 2, 3, 5, 10, 20), (1, 5, 10, 20, 50), (80, 90, 100)  # per cent


def right_answers(size: int, gap: int) -> list[list[int]]:
    """How many model A, then B, got right on each simulated test set. They err independently."""
    # With this seed it opens on just the true gap, which gives away nothing of lesson 09's guess.
    random = np.random.RandomState([size, gap, 7])
    return [random.binomial(size, rate / 100, DRAWS).tolist() for rate in (WEAKER + gap, WEAKER)]


def luck_explorer() -> Explorer:
    """Draw test set after test set, and watch the winner change with the size and the true gap."""
    words = {
        "across": _("Test set"),
        "up": _("A minus B, in points of accuracy"),
        "truth": _("True gap"),
        "level": _("No difference"),
        "draw": _("Draw another test set"),
        "last": _("Test set {n}: A got {a} right, and B {b}."),
        "tally": _("A won {a}, B won {b}, and {ties} were ties."),
    }
    (a, *_later), (b, *_later) = right_answers(100, 2)
    first = words["last"].format(n=1, a=a, b=b)

    def still() -> Axes:
        with drawing(panels(7.2, 3.4)[0], 0, 0) as ax:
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


def dealt(photos: int, by_part: bool, deal: int) -> tuple[Array, list[ConfusionMatrix]]:
    """Which photos are tested on, and the scores of one nearest neighbour."""
    data = datasets.photos(2 * PARTS, photos, seed=deal)
    is_new, random = data.part >= PARTS, np.random.RandomState(deal + 100)
    tosses = random.random_sample(len(data.part)) < 0.5
    is_test = tosses[data.part] if by_part else tosses
    learned = ~is_new & ~is_test

    def matrix(chosen: Array) -> ConfusionMatrix:
        known = data.X[learned]
        distances = (known**2).sum(axis=1) - 2 * data.X[chosen] @ known.T
        said = data.y[learned][distances.argmin(axis=1)]
        return ConfusionMatrix.from_predictions(data.y[chosen], said)

    shown = is_test[: SHOWN * photos].reshape(SHOWN, photos).astype(int)
    return shown, [matrix(~is_new & is_test), matrix(is_new)]


def leakage_explorer() -> Explorer:
    """A model that has nothing to learn, scored on its test photos and on parts that are new."""
    names = [_("On the test photos"), _("On new parts")]
    first = dict(zip(names, dealt(1, False, 0)[1], strict=True))

    def state(photos: int, by_part: bool, deal: int) -> dict[str, Any]:
        is_test, matrices = dealt(photos, by_part, deal)
        return {"isTest": is_test, "scores": [round(cm.accuracy, 2) for cm in matrices]}

    states = [[[state(n, x, deal) for deal in range(DEALS)] for n in PHOTOS] for x in (False, True)]
    return Explorer(
        "dealing",
        _("Leakage explorer"),
        {
            "photos": Slider(_("Photos of each part"), 1, {n: str(n) for n in PHOTOS}),
            "by_part": Slider(_("Split them"), 0, {0: _("photo by photo"), 1: _("part by part")}),
            "deal": Slider(_("Another batch"), 1, {n: str(n) for n in range(1, DEALS + 1)}),
        },
        data={"names": names, "states": states},
        words={
            "accuracy": _("Accuracy"),
            "legend": _(
                "The first {shown} of {all} parts. An empty circle is a training photo, "
                "and a filled circle is a test photo.",
                shown=SHOWN,
                all=PARTS,
            ),
            "both": _("Parts that are on both sides, which are framed: {count}"),
        },
        text=[f"{name}: {cm.accuracy:.2f}" for name, cm in first.items()],
        still=lambda: plots.bars(first, "accuracy", ax=panels(5.2, 3)[0]),
    )


def spoiled(right: int, positive: int, wrong: int) -> ConfusionMatrix:
    """What is measured when that share of each box has the other label, to the nearest example."""
    positives = EXAMPLES * positive // 100
    tp, tn = (size * right // 100 for size in (positives, EXAMPLES - positives))
    fn, fp = positives - tp, EXAMPLES - positives - tn
    to_tp, to_fn = (round((x - y) * wrong / 100) for x, y in [(fp, tp), (tn, fn)])
    return ConfusionMatrix(tp=tp + to_tp, fp=fp - to_tp, fn=fn + to_fn, tn=tn - to_fn)


def label_explorer() -> Explorer:
    """One classifier, against the truth and against labels of which some are wrong at random."""
    names = [_("Against the truth"), _("Against the labels")]
    first = dict.fromkeys(names, spoiled(100, 20, 0))

    def per_cent(values: tuple[int, ...]) -> dict[int, str]:
        return {value: f"{value}%" for value in values}

    return Explorer(
        "spoiling",
        _("Label explorer"),
        {
            "wrong": Slider(_("Labels that are wrong"), 0, per_cent(WRONG)),
            "positive": Slider(_("Prevalence"), 20, per_cent(POSITIVE)),
            "right": Slider(_("The classifier's true accuracy"), 100, per_cent(RIGHT)),
        },
        data={
            "names": names,
            "layout": layout_of(),
            "counts": [
                [columns_of(spoiled(right, share, x) for x in WRONG) for share in POSITIVE]
                for right in RIGHT
            ],
        },
        words={},
        shares=USUAL,
        text=[f"{name}: {metrics_line(cm)}" for name, cm in first.items()],
        still=lambda: plots.bars(first, ax=panels(5.2, 3)[0]),
    )
