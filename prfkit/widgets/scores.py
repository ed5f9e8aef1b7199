"""Explorers of a threshold: on the score line, along the two curves, and by what it costs."""

import math
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from .. import datasets, plots
from ..counts import CELLS, Counts
from ..curves import Sweep, sweep
from ..inputs import Array, require_kind
from ..plots.sweeps import (
    baseline_costs,
    score_line_words,
    score_range,
    typical_ranks,
    visible_rows,
)
from ..text import _
from ..text.names import count, number
from .controls import Slider, decimals, rarities, written
from .explorer import Explorer, columns_of, counts_line, counts_of, layout_of, metrics_line, panels

SEPARATIONS = [tenths / 10 for tenths in range(-10, 41)]
ONES_IN = (2, 3, 5, 10, 20, 50, 100)
PRICES = range(1, 21)


def threshold_explorer(curve: Sweep | None = None, eggs: bool = False) -> Explorer:
    """One threshold moves the examples, the matrix and the two curves. By default, the eggs."""
    if curve is None:
        tray = datasets.eggs()
        curve, eggs = sweep(tray.y_true, tray.y_score), True
    require_kind(curve, Sweep)
    options = decimals(*score_range(curve))
    start = list(options)[(len(options) - 1) // 2]
    columns, cm = columns_of(map(curve.at, options)), curve.at(start)
    axis, (negatives, positives) = score_line_words(curve, eggs)
    label, shares = _("Threshold"), ["precision", "recall"]

    def side(name: str, flagged: str, cleared: str) -> dict[str, Any]:
        # An example is flagged for as long as the count of its flagged class reaches its rank.
        ranks = typical_ranks(getattr(curve, flagged))
        examples = (np.array(columns[flagged]) >= ranks[:, None]).sum(axis=1) - 1
        return {"name": name, "flagged": flagged, "cleared": cleared, "examples": examples}

    def still() -> Axes:
        top, left, right = panels(8.4, 5.4, "AA;BC", width_ratios=[1.3, 1], height_ratios=[1.2, 1])
        plots.score_line(curve, start, eggs, ax=top)
        plots.tradeoff(curve, start, ax=left)
        return plots.matrix(cm, ax=right)

    return Explorer(
        "threshold",
        _("Threshold explorer"),
        {"threshold": Slider(label, start, options)},
        data={
            "columns": columns,
            "ticks": ticks_of(list(options)),
            "sides": [side(positives, "tp", "fn"), side(negatives, "fp", "tn")],
            "eggs": eggs,
            "layout": layout_of(),
        },
        words={
            "score": axis,
            "examples": _("The examples along their scores, split by the threshold"),
            "curves": _("Precision and recall at every threshold"),
        },
        shares=shares,
        text=[f"{label} {options[start]} · {counts_line(cm)} · {metrics_line(cm, shares)}"],
        still=still,
    )


def ticks_of(options: list[float]) -> list[tuple[float, str]]:
    """Round values among a slider's own, and how far along it they lie."""
    low, high, steps = options[0], options[-1], max(1, len(options) - 1)
    ticks = MaxNLocator(5, steps=[1, 2, 5, 10]).tick_values(low, high)
    inside = [tick for tick in ticks if low <= tick <= high]
    positions = sorted({int(np.abs(np.subtract(options, tick)).argmin()) for tick in inside})
    return [(position / steps, written(options[position])) for position in positions]


def curve_explorer() -> Explorer:
    """The ROC and precision–recall curves under threshold, prevalence and separation."""
    thresholds, shares = decimals(0, 1), ["recall", "false_positive_rate", "precision"]

    def crowds(separation: float) -> list[Sweep]:
        drawn = (datasets.simulated(separation, one_in - 1) for one_in in ONES_IN)
        return [sweep(data.y_true, data.y_score) for data in drawn]

    def model(separation: float) -> dict[str, Any]:
        # A rarer class only has more copies of the same negatives, so one set of counts will do.
        curves = crowds(separation)
        columns = columns_of(map(curves[0].at, thresholds))
        auc, ap = number(curves[0].roc_auc), [number(curve.average_precision) for curve in curves]
        return {"tp": columns["tp"], "fp": columns["fp"], "auc": auc, "ap": ap}

    def still() -> Axes:
        left, right = panels(9, 3, "AB")
        plots.roc_curve(first, 0.5, ax=left)
        return plots.pr_curve(first, 0.5, ax=right)

    first = crowds(1.5)[0]
    cm = first.at(0.5)
    words = {
        "roc": _("ROC curve"),
        "pr": _("Precision–recall curve"),
        "baseline": _("No skill"),
        "star": _("At the star: {rates}"),
        "score": _("Score"),
    }
    return Explorer(
        "curves",
        _("Curve explorer"),
        {
            "threshold": Slider(_("Threshold"), 0.5, thresholds),
            "separation": Slider(_("Separation"), 1.5, {x: written(x) for x in SEPARATIONS}),
            "one_in": Slider(_("Prevalence"), 2, rarities(ONES_IN)),
        },
        data={
            "models": list(map(model, SEPARATIONS)),
            "size": cm.tp + cm.fn,
            "crowds": [{"copies": n - 1, "prevalence": 1 / n} for n in ONES_IN],
            "layout": layout_of(),
        },
        words=words,
        shares=shares,
        text=[
            f"AUC {number(first.roc_auc)} · AP {number(first.average_precision)}",
            words["star"].format(rates=metrics_line(cm, shares)),
            counts_line(cm),
        ],
        still=still,
    )


def cost_explorer(curve: Sweep) -> Explorer:
    """The two costs move the cost curve and its lowest point."""
    options = decimals(*score_range(require_kind(curve, Sweep)))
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
        still=lambda: plots.cost_curve(curve, 1, 5, None, *panels(7.8, 3.3)),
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
