"""What changes as the threshold moves: the outcomes, precision and recall, and the cost."""

import math
from collections import Counter

import numpy as np
from matplotlib.axes import Axes

from ..confusion import ConfusionMatrix, require_flag
from ..curves import Sweep
from ..labels import Array
from ..scores import cutoff, require_price
from ..text import _
from ..text.names import count, title_of
from .arguments import Sweeps, Thresholds, named_sweeps, require_sweep, threshold_for_each
from .descriptions import describe, describe_chart, describe_line, listed
from .eggs import SHELL, SHELL_EDGE, outline
from .style import BASELINE, INK, POINT, drawing, legend, line_style, marks


def visible_rows(curve: Sweep, most: int = 500) -> Array:
    """The rows worth drawing: all of a short sweep; of a long one, about one for each pixel."""
    length = len(curve.thresholds)
    if length <= most:
        return np.arange(length)
    steps = np.linspace(0, 1, most // 4)
    rows = [np.searchsorted(counts, steps * counts[-1]) for counts in (curve.tp, curve.fp)]
    low, high = score_range(curve)
    rows.append(length - 1 - np.searchsorted(curve.thresholds[::-1], low + steps * (high - low)))
    rows.append(np.geomspace(1, length, most // 4).astype(int) - 1)  # precision jumps at first
    return np.unique(np.clip(np.concatenate([*rows, [length - 1]]), 0, length - 1))


def score_range(*curves: Sweep) -> tuple[float, float]:
    """0 to 1 for probabilities; otherwise the span of the finite scores."""
    ends = np.concatenate(
        [curve.thresholds[[0, 1 % len(curve.tp), -2 % len(curve.tp), -1]] for curve in curves]
    )
    finite = np.clip(ends[np.isfinite(ends)].astype(float), -1e300, 1e300)
    if not len(finite) or (finite.min() >= 0 and finite.max() <= 1):
        return 0.0, 1.0
    low, high = float(finite.min()), float(finite.max())
    return (low, high) if low < high else (low - 1, high + 1)


def _threshold_axis(ax: Axes, label: str, *curves: Sweep) -> tuple[float, float]:
    low, high = score_range(*curves)
    left, right = low - 0.03 * (high - low), high + 0.03 * (high - low)
    ax.set(xlim=(left, right), xlabel=label)
    return left, right


class ScoreLine:
    """Each example stacked at its score: positives above the line, negatives below."""

    def __init__(self, ax: Axes, curve: Sweep, eggs: bool = False) -> None:
        left, right = _threshold_axis(ax, _("Score"), curve)
        everyone = curve.at(-math.inf)
        self._stacks, self.moving, tallest = [], [], 3
        for side, counts, cells in [(1, curve.tp, ("tp", "fn")), (-1, curve.fp, ("fp", "tn"))]:
            # A large class is drawn by 60 examples, evenly spread through its ranking.
            shown = min(
                max(math.ceil(counts[-1]), int(np.count_nonzero(np.diff(counts, prepend=0)))), 60
            )
            edge = min(counts[-1] / max(shown, 1), 1) / 2  # under 0.5 only with small weights
            ranks = np.linspace(edge, counts[-1] - edge, shown)
            scores = curve.thresholds[np.searchsorted(counts, ranks)]
            x = np.clip(scores.astype(float), left, right)
            filled: Counter[int] = Counter()
            heights = []
            for column in np.round((x - left) / (right - left) * 53 - 0.5):
                filled[column] += 1
                heights.append(filled[column])
            y, tallest = side * (np.array(heights) - 0.3), max([tallest, *heights])
            if eggs:
                ax.plot(
                    x, y, ls="", marker=outline(0, 0, 1), ms=12.5, c=SHELL, mec=SHELL_EDGE, mew=0.6
                )
            flagged, cleared = (marks(ax, cell, size=5.5 if eggs else 7) for cell in cells)
            self._stacks.append((scores, x, y, flagged, cleared))
            self.moving += [flagged, cleared]
        names = [_("Actually negative"), _("Actually positive")]
        names = [_("Raw"), _("Boiled")] if eggs else [name.replace(" ", "\n") for name in names]
        ax.set_yticks([-tallest / 2, tallest / 2], names)
        ax.set_ylim(-tallest - 0.5, tallest + 0.5)
        ax.tick_params(axis="y", length=0)
        ax.axhline(0, color="#BBBBBB", lw=1)
        if curve.is_weighted or max(everyone.tp, everyone.fp) > 60:
            ax.set_xlabel(_("Score (up to 60 typical examples of each class)"))
        self._cut = ax.axvline(left, color=INK, lw=1.5)
        self._limits = left, right
        self.moving.append(self._cut)

    def show(self, threshold: float) -> None:
        for scores, x, y, flagged, cleared in self._stacks:
            is_flagged = scores >= cutoff(threshold, scores.dtype)
            flagged.set_data(x[is_flagged], y[is_flagged])
            cleared.set_data(x[~is_flagged], y[~is_flagged])
        self._cut.set_xdata([np.clip(threshold, *self._limits)] * 2)


def score_line(
    curve: Sweep, threshold: float = 0.5, eggs: bool = False, ax: Axes | None = None
) -> Axes:
    """The examples along their scores, and the threshold that splits them."""
    cm, eggs = require_sweep(curve).at(threshold), require_flag(eggs, "eggs")
    with drawing(ax, 8, 3.3) as ax:
        picture = ScoreLine(ax, curve, eggs)
        picture.show(threshold)
        for line, cell in zip(picture.moving, ("tp", "fn", "fp", "tn"), strict=False):
            line.set_label(f"{cell.upper()}: {count(getattr(cm, cell))}")
        legend(ax, picture.moving[:4], columns=4, below=36)
        ax.set_title(
            _("Predicted positive: a score of {threshold:g} or more", threshold=float(threshold))
        )
    describe(
        ax,
        _("Examples stacked at their scores, positives above a line and negatives below"),
        listed(picture.moving[:4]),
    )
    return ax


class Tradeoff:
    """Precision and recall against the threshold."""

    def __init__(self, ax: Axes, curve: Sweep) -> None:
        self._curve, self._limits = curve, _threshold_axis(ax, _("Threshold"), curve)
        ax.set(ylim=(-0.06, 1.08), ylabel=_("Value"))
        ax.grid(color="#EEEEEE")
        rows = visible_rows(curve)
        x = np.clip([math.inf, *curve.thresholds[rows], -math.inf], *self._limits)
        self.lines, self._points = [], []
        for index, metric in enumerate(["precision", "recall"]):
            y = [getattr(curve.at(math.inf), metric), *getattr(curve, metric)[[*rows, -1]]]
            look = {"label": title_of(metric), **line_style(index)}
            self.lines += ax.plot(x, y, drawstyle="steps-post", **look)
            self._points += ax.plot([], [], color=line_style(index)["color"], **POINT)
        self._cut = ax.axvline(0, color=INK, lw=1.5, visible=False)
        self.moving = [self._cut, *self._points]

    def show(self, threshold: float) -> None:
        cm, x = self._curve.at(threshold), np.clip(threshold, *self._limits)
        self._cut.set(xdata=[x, x], visible=True)
        for point, value in zip(self._points, (cm.precision, cm.recall), strict=True):
            point.set_data([x], [value])


def tradeoff(curve: Sweep, threshold: float | None = None, ax: Axes | None = None) -> Axes:
    """Precision and recall at every threshold."""
    require_sweep(curve)
    (threshold,) = threshold_for_each(threshold, 1)
    with drawing(ax, 7.2, 3) as ax:
        picture = Tradeoff(ax, curve)
        if threshold is not None:
            picture.show(threshold)
        legend(ax, picture.lines)
    describe_chart(ax, picture.lines)
    if threshold is not None:
        for line, point in zip(picture.lines, picture.moving[1:], strict=True):
            name = f"{threshold_label(threshold)}, {line.get_label()}"
            describe_line(ax, point, name)
    return ax


class CostCurve:
    """One model's cost against the threshold."""

    def __init__(self, ax: Axes, curve: Sweep, index: int, limits: tuple[float, float]) -> None:
        self._curve, self._limits, self._rows = curve, limits, visible_rows(curve)
        (self.line,) = ax.plot([], [], drawstyle="steps-post", **line_style(index))
        (self.baseline,) = ax.plot([], [], label=_("No skill: flag all or none"), **BASELINE)
        (self.point,) = ax.plot([], [], color=line_style(index)["color"], clip_on=False, **POINT)
        self.moving = [self.baseline, self.line, self.point]

    def show(self, fp_cost: float, fn_cost: float, threshold: float, unit: float = 1) -> None:
        curve, costs = self._curve, {"fp_cost": fp_cost, "fn_cost": fn_cost}
        chosen, all_costs = curve.at(threshold), curve.cost(**costs)
        rows = np.union1d(self._rows, [all_costs.argmin()])
        none, every = baseline_costs(chosen, **costs)
        x = np.clip([math.inf, *curve.thresholds[rows], -math.inf], *self._limits)
        self.line.set_data(x, np.array([none, *all_costs[rows], every]) / unit)
        self.baseline.set_data(self._limits, [min(none, every) / unit] * 2)
        self.point.set_data([np.clip(threshold, *self._limits)], [chosen.cost(**costs) / unit])


def baseline_costs(cm: ConfusionMatrix, **costs: float) -> tuple[float, float]:
    """The cost of flagging nothing, and of flagging everything."""
    return cm.always_negative().cost(**costs), cm.always_positive().cost(**costs)


def cost_axes(ax: Axes, *curves: Sweep) -> tuple[float, float]:
    ax.set_ylabel(_("Total cost of the mistakes"))
    ax.grid(color="#EEEEEE")
    return _threshold_axis(ax, _("Threshold"), *curves)


def cost_curve(
    curves: Sweeps,
    fp_cost: float = 1,
    fn_cost: float = 1,
    threshold: Thresholds = None,
    ax: Axes | None = None,
) -> Axes:
    """The total cost at every threshold, with a star at `threshold` or else at the cheapest."""
    found = named_sweeps(curves)
    fp_cost, fn_cost = require_price(fp_cost, "fp_cost"), require_price(fn_cost, "fn_cost")
    chosen = threshold_for_each(threshold, len(found))
    with drawing(ax, 7.8, 3.3) as ax:
        limits, entries, baselines = cost_axes(ax, *found.values()), [], []
        for index, ((name, curve), given) in enumerate(zip(found.items(), chosen, strict=True)):
            picture = CostCurve(ax, curve, index, limits)
            marked = curve.cheapest_threshold(fp_cost, fn_cost) if given is None else given
            picture.show(fp_cost, fn_cost, marked)
            picture.line.set_label(name)
            picture.point.set_label(threshold_label(marked))
            entries += [picture.line, picture.point]
            baselines.append(picture.baseline)
        ax.relim()
        ax.autoscale(axis="y")
        ax.set_ylim(bottom=0)
        ax.set_title(_("A false alarm costs {fp:g}, a miss {fn:g}", fp=fp_cost, fn=fn_cost))
        legend(ax, [*entries, picture.baseline])
    describe_chart(ax, entries + baselines)
    return ax


def threshold_label(threshold: float) -> str:
    if threshold == math.inf:
        return _("Flag nothing")
    return _("Threshold {threshold:.3g}", threshold=float(threshold))
