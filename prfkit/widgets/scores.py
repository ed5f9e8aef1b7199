"""Explorers of scores: the threshold, the two curves and the costs."""

import math
from functools import lru_cache

from .. import datasets
from ..curves import Sweep, sweep
from ..plots.matrices import Matrix
from ..plots.rankings import PrCurve, RocCurve
from ..plots.style import legend, settings
from ..plots.thresholds import (
    CostCurve,
    ScoreLine,
    Tradeoff,
    baseline_costs,
    cost_axes,
    score_range,
    threshold_label,
)
from ..text import _
from ..text.names import number
from .canvas import Canvas
from .explorer import Explorer, View, as_written, counts_line, metrics_line, slider, stepped_slider


def threshold_explorer(curve: Sweep | None = None, eggs: bool = False) -> Explorer:
    """One threshold moves the examples, the matrix and the two curves. By default, the eggs."""
    if curve is None:
        tray = datasets.eggs()
        curve, eggs = sweep(tray.y_true, tray.y_score), True
    with settings():
        canvas = Canvas(8.4, 5, "AA;BC", width_ratios=[2, 1], height_ratios=[1.05, 1])
        line, lines = ScoreLine(canvas.axes[0], curve, eggs), Tradeoff(canvas.axes[1], curve)
        boxes = Matrix(canvas.axes[2])
        legend(canvas.axes[1], lines.lines, columns=2, below=36)
    canvas.let_move(line.moving, lines.moving, boxes.moving)

    def update(threshold: float) -> View:
        threshold = as_written(threshold)
        cm = curve.at(threshold)
        line.show(threshold)
        lines.show(threshold)
        boxes.show(cm)
        where = _("Threshold {threshold:g}", threshold=threshold)
        return canvas, [f"{where} · {counts_line(cm)} · {metrics_line(cm, 'precision', 'recall')}"]

    low, high = score_range(curve)
    step = 10.0 ** math.floor(math.log10((high - low) / 50))
    first, last = math.floor(low / step), math.ceil(high / step)
    middle, low, high = (as_written(n * step) for n in ((first + last) // 2, first, last))
    return Explorer({"threshold": slider(_("Threshold"), middle, low, high, step)}, update)


@lru_cache(maxsize=32)
def _simulated(separation: float, one_in: int) -> Sweep:
    data = datasets.simulated(separation, negatives_per_positive=one_in - 1)
    return sweep(data.y_true, data.y_score)


def curve_explorer() -> Explorer:
    """The ROC and precision–recall curves under threshold, prevalence and separation."""
    with settings():
        canvas = Canvas(8, 4.2, "AB")
        pictures = RocCurve(canvas.axes[0]), PrCurve(canvas.axes[1])
        canvas.axes[0].set_title(_("ROC curve"))
        canvas.axes[1].set_title(_("Precision–recall curve"))
        for ax, picture in zip(canvas.axes, pictures, strict=True):
            legend(ax, [picture.baseline], below=36)
    canvas.let_move(*(picture.moving for picture in pictures))

    def update(threshold: float, one_in: int, separation: float) -> View:
        curve, threshold = _simulated(as_written(separation), one_in), as_written(threshold)
        for picture in pictures:
            picture.show(curve, threshold)
        rates = metrics_line(curve.at(threshold), "recall", "false_positive_rate", "precision")
        areas = f"AUC {number(curve.roc_auc)} · AP {number(curve.average_precision)}"
        return canvas, [areas, _("At the star: {rates}", rates=rates)]

    rarities = {_("1 in {n:,}", n=n): n for n in (2, 3, 5, 10, 20, 50, 100)}
    controls = {
        "threshold": slider(_("Threshold"), 0.5, 0, 1, 0.01),
        "separation": slider(_("Separation"), 1.5, -1, 4, 0.1),
        "one_in": stepped_slider(_("Prevalence"), 2, rarities),
    }
    return Explorer(controls, update)


def cost_explorer(curve: Sweep) -> Explorer:
    """The two costs move the cost curve and its lowest point."""
    with settings():
        canvas = Canvas(8.2, 3.3)
        (ax,) = canvas.axes
        picture = CostCurve(ax, curve, 0, cost_axes(ax, curve))
        # Relative to the baseline, one scale fits every pair of costs.
        ax.set(ylim=(0, 1.5), ylabel=_("Cost (no skill = 1)"))
        picture.line.set_label(_("This classifier"))
        picture.point.set_label(_("Cheapest threshold"))
        legend(ax, [picture.line, picture.point, picture.baseline])
    canvas.let_move(picture.moving)

    def update(**costs: float) -> View:
        threshold = curve.cheapest_threshold(**costs)
        cm = curve.at(threshold)
        no_skill = min(baseline_costs(cm, **costs))
        picture.show(**costs, threshold=threshold, unit=no_skill or 1)
        totals = _("Cost {cost:,g} (no skill: {base:,g})", cost=cm.cost(**costs), base=no_skill)
        return canvas, [f"{threshold_label(threshold)} · {totals}", counts_line(cm)]

    controls = {
        "fp_cost": slider(_("Cost of a false alarm"), 1, 1, 20, 1),
        "fn_cost": slider(_("Cost of a miss"), 5, 1, 20, 1),
    }
    return Explorer(controls, update)
