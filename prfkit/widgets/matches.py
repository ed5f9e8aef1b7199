"""Explorers of what counts as a match: the top of a list, the ends of a name, and a box."""

from collections.abc import Mapping
from typing import Any

from .. import plots
from ..boxes import iou
from ..search import rankings, ranks_of
from ..sets import match_sets
from ..text import _
from .controls import Slider, written
from .explorer import Explorer, panels

WORDS, NAME = ["She", "reads", "the", "New", "York", "Times", "on", "Sunday"], (3, 5)
EGG, SHIFTS = (0, 0, 10, 10), [step / 2 for step in range(-16, 17)]


def search_explorer(lists: Mapping[str, Any], relevant: Any) -> Explorer:
    """Move the cut down the first ten places of one query's lists."""
    rankings(lists.values(), [relevant] * len(lists))  # refuses bad input
    shown = {name: [*map(str, items[:10])] for name, items in lists.items()}
    hits = [ranks_of(items, set(relevant)) for items in lists.values()]
    return Explorer(
        "listing",
        _("Search explorer"),
        {"k": Slider(_("Results that are read (k)"), 3, {k: str(k) for k in range(1, 11)})},
        data={"lists": [*shown.items()], "hits": hits, "relevant": len(set(relevant))},
        words={"absent": _("Relevant, but not in this list: {n}")},
        shares=("precision", "recall"),
        text=["k = 3"],
        still=lambda: plots.ranked(lists, relevant, 3, ax=panels(6, 2.6)[0]),
    )


def span_explorer() -> Explorer:
    """Move the two ends of a predicted name, and score it whole and word by word."""
    places, true = dict(enumerate(WORDS)), WORDS[NAME[0] : NAME[1] + 1]

    def scores(*ends: int) -> list[dict[str, Any]]:
        said = WORDS[min(ends) : max(ends) + 1]
        both = match_sets([{tuple(true)}], [{tuple(said)}]), match_sets([true], [said])
        return [{"tp": m.tp, "fp": m.fp, "fn": m.fn, "tn": 0, "f1": m.f1} for m in both]

    return Explorer(
        "spanning",
        _("Name explorer"),
        {"first": Slider(_("First word"), 3, places), "last": Slider(_("Last word"), 5, places)},
        data={"name": NAME, "scores": [[scores(a, b) for b in places] for a in places]},
        words={"whole": _("Whole names"), "parts": _("Word by word"), "name": _("True name")},
        shares=("precision", "recall"),
        text=[_("Whole names")],
        still=lambda: plots.sets(true, true, ax=panels(6, 1.8)[0]),
    )


def box_explorer() -> Explorer:
    """Drag a box over an egg, and move the IoU that a match needs."""
    shifts, levels = {x: written(x) for x in SHIFTS}, [step / 20 for step in range(2, 20)]
    return Explorer(
        "boxing",
        _("Box explorer"),
        {
            "right": Slider(_("Move right"), 1, shifts),
            "down": Slider(_("Move down"), 0, shifts),
            "min_iou": Slider(_("IoU that a match needs"), 0.5, {x: written(x) for x in levels}),
        },
        data={"ious": [[iou(EGG, (x, y, x + 10, y + 10)) for y in SHIFTS] for x in SHIFTS]},
        words={"hit": _("A match: one TP"), "miss": _("No match: one FP and one FN")},
        text=[_("A match: one TP")],
        still=lambda: plots.boxes([EGG], [(1, 0, 11, 10)], [1], ax=panels(5, 3.4)[0]),
    )
