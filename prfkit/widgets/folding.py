"""The explorer of many classes: fold one against the rest, and shrink the rare one."""

from typing import Any

from .. import plots
from ..multiclass import MulticlassMatrix
from ..text import _
from ..text.names import number
from .controls import Slider
from .explorer import Explorer, panels
from .tables import counts_line, counts_of, layout_of, outcomes_of

HARD_EGGS = range(5, 205, 5)


def class_explorer() -> Explorer:
    """Raw, soft-boiled and hard-boiled eggs. Each kind is found as well, however many there are."""
    names = [_("raw"), _("soft"), _("hard")]
    averages = {"macro": _("Macro F1"), "weighted": _("Weighted F1"), "micro": _("Micro F1")}

    def eggs(hard: int) -> MulticlassMatrix:
        fifth = hard // 5
        return MulticlassMatrix([[90, 5, 5], [10, 30, 0], [3 * fifth, fifth, fifth]], names)

    def state(m: MulticlassMatrix) -> dict[str, Any]:
        return {
            "counts": m.to_array(),
            "folded": [counts_of(m[name]) for name in names],
            "averages": [m.average("f1", how) for how in averages],
        }

    first = eggs(10)
    said = (f"{title} {number(first.average('f1', how))}" for how, title in averages.items())
    return Explorer(
        "folding",
        _("Class explorer"),
        {
            "positive": Slider(_("Positive class"), 0, dict(enumerate(names))),
            "hard": Slider(_("Hard-boiled eggs"), 10, {n: str(n) for n in HARD_EGGS}),
        },
        data={
            "states": [state(eggs(hard)) for hard in HARD_EGGS],
            "names": names,
            "titles": list(averages.values()),
            "outcomes": outcomes_of([False, True]),
            "layout": layout_of(),
        },
        words={"corner": _("Truth ↓ Call →")},
        text=[f"{names[0]}: {counts_line(first[names[0]])}", " · ".join(said)],
        still=lambda: plots.averages(first, ax=panels(7.2, 3.2, "A")[0]),
    )
