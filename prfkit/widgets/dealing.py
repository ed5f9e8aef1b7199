"""The explorer of leakage: deal photos into training and test, one by one or part by part."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from .. import datasets, plots
from ..confusion import ConfusionMatrix
from ..inputs import Array
from ..text import _
from .controls import Slider
from .explorer import Explorer, panels

PARTS, SHOWN, DEALS = 400, 24, 5
PHOTOS = (1, 2, 3, 4, 6)


def dealt(photos: int, by_part: bool, deal: int) -> dict[str, Any]:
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

    return {
        "isTest": is_test[: SHOWN * photos].reshape(SHOWN, photos).astype(int),
        "matrices": [matrix(~is_new & is_test), matrix(is_new)],
    }


def leakage_explorer() -> Explorer:
    """A model that has nothing to learn, scored on its test photos and on parts that are new."""
    names = [_("On the test photos"), _("On new parts")]
    states = [[[dealt(n, x, deal) for deal in range(DEALS)] for n in PHOTOS] for x in (False, True)]
    first = dict(zip(names, states[0][0][0]["matrices"], strict=True))
    for state in (x for way in states for deals in way for x in deals):
        state["scores"] = [round(cm.accuracy, 2) for cm in state.pop("matrices")]

    def still() -> Axes:
        return plots.bars(first, "accuracy", ax=panels(5.2, 3, "A")[0])

    return Explorer(
        "dealing",
        _("Leakage explorer"),
        {
            "photos": Slider(_("Photos of each part"), 1, {n: str(n) for n in PHOTOS}),
            "by_part": Slider(_("Deal them"), 0, {0: _("photo by photo"), 1: _("part by part")}),
            "deal": Slider(_("Another batch"), 1, {n: str(n) for n in range(1, DEALS + 1)}),
        },
        data={"names": names, "states": states},
        words={
            "accuracy": _("Accuracy"),
            "legend": _(
                "The first {shown} of {all} parts. A ring is a training photo, "
                "and a disc a test photo.",
                shown=SHOWN,
                all=PARTS,
            ),
            "both": _("Parts that are on both sides, which are framed: {count}"),
        },
        text=[f"{name}: {cm.accuracy:.2f}" for name, cm in first.items()],
        still=still,
    )
