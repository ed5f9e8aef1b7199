"""The explorer of what mistakes cost."""

import math

import numpy as np

from .. import plots
from ..counts import CELLS, Counts
from ..curves import Sweep
from ..inputs import Array
from ..plots.arguments import require_sweep
from ..plots.thresholds import baseline_costs, score_range, visible_rows
from ..text import _
from ..text.names import count
from .controls import Slider, decimals, written
from .explorer import Explorer, panels
from .scores import ticks_of
from .tables import columns_of, counts_line, counts_of, layout_of

PRICES = range(1, 21)


def cost_explorer(curve: Sweep) -> Explorer:
    """The two costs move the cost curve and its lowest point."""
    options = decimals(*score_range(require_sweep(curve)))
    low, high = min(options), max(options)
    cheapest = _cheapest_thresholds(curve)
    best = sorted({threshold for row in cheapest for threshold in row})
    drawn = sorted({-math.inf, *curve.thresholds[visible_rows(curve)].tolist(), *best, math.inf})

    def placed(thresholds: list[float]) -> dict[str, object]:
        along = (np.clip(np.array(thresholds, float), low, high) - low) / (high - low or 1)
        return {"at": along.round(4), **columns_of(map(curve.at, thresholds))}

    first = curve.cheapest_threshold(1, 5)
    cm, costs = curve.at(first), {"fp_cost": 1, "fn_cost": 5}
    totals = _("Cost {cost} (no skill: {base})")
    cost, base = count(cm.cost(**costs)), count(min(baseline_costs(cm, **costs)))
    prices = {price: str(price) for price in PRICES}
    return Explorer(
        "cost",
        _("Cost explorer"),
        {
            "fp_cost": Slider(_("Cost of a false alarm"), costs["fp_cost"], prices),
            "fn_cost": Slider(_("Cost of a miss"), costs["fn_cost"], prices),
            "threshold": Slider(_("Your threshold"), low, options),
        },
        data={
            "priced": {"fp_cost": "fp", "fn_cost": "fn"},
            "line": placed(drawn),
            "best": placed(best) | {"labels": [_label(curve, threshold) for threshold in best]},
            "cheapest": [list(map(best.index, row)) for row in cheapest],
            "columns": columns_of(map(curve.at, options)),
            "baselines": [counts_of(cm.always_negative()), counts_of(cm.always_positive())],
            "ticks": ticks_of(list(options)),
            "layout": layout_of(),
        },
        words={
            "threshold": _("Threshold"),
            "relative": _("Cost (no skill = 1)"),
            "classifier": _("This classifier"),
            "baseline": _("No skill: flag all or none"),
            "cheapest": _("Cheapest threshold"),
            "yours": _("Your threshold"),
            "totals": totals,
        },
        text=[f"{_label(curve, first)} · {totals.format(cost=cost, base=base)}", counts_line(cm)],
        still=lambda: plots.cost_curve(curve, 1, 5, None, *panels(7.8, 3.3, "A")),
    )


def _cheapest_thresholds(curve: Sweep) -> list[list[float]]:
    """`curve.cheapest_threshold` for each pair of prices, quick on a million scores too."""
    # Only a row that has just found a positive, and whose next raises an alarm, can be cheapest.
    finds, is_last = np.diff(curve.tp, prepend=0) > 0, np.diff(curve.fp, append=np.inf) > 0
    rows = np.flatnonzero(finds & is_last)
    thresholds, fewest = [math.inf, *curve.thresholds[rows].tolist()], curve.at(math.inf)
    corners = Counts[Array](
        **{c: np.append(float(getattr(fewest, c)), getattr(curve, c)[rows]) for c in CELLS}
    )
    return [
        [thresholds[corners.cost(fp_cost=fp, fn_cost=fn).argmin()] for fn in PRICES]
        for fp in PRICES
    ]


def _label(curve: Sweep, threshold: float) -> str:
    """With as few digits as give the very same counts, and at least three."""
    if curve.at(threshold) == curve.at(threshold).always_negative():
        return _("Flag nothing")
    rounded = (float(f"{threshold:.{digits}g}") for digits in range(3, 17))
    shown = next((x for x in rounded if curve.at(x) == curve.at(threshold)), threshold)
    return f"{_('Threshold')} {written(shown)}"
