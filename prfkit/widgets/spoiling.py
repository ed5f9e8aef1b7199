"""The explorer of labels: spoil some, and the measured matrix parts from the true one."""

from .. import plots
from ..confusion import ConfusionMatrix
from ..text import _
from .controls import Slider
from .explorer import Explorer, panels
from .tables import USUAL, columns_of, layout_of, metrics_line

EXAMPLES = 10_000
WRONG, POSITIVE, RIGHT = (0, 1, 2, 3, 5, 10, 20), (1, 5, 10, 20, 50), (80, 90, 100)  # per cent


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
        still=lambda: plots.bars(first, ax=panels(5.2, 3, "A")[0]),
    )
