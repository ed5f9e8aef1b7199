"""What changes as the threshold moves: the outcomes, precision and recall, and the cost."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..confusion import ConfusionMatrix, headings_of, named
from ..counts import title_of
from ..curves import Sweep
from ..inputs import Array, cutoff, require_kind
from ..text import Phrase, _
from ..text.names import count
from .eggs import SHELL, SHELL_EDGE, outline
from .picture import describe, describe_chart, describe_line, listed
from .style import BASELINE, INK, WIDEST, drawing, legend, line_style, marks, short_names, star

Sweeps = Sweep | Sequence[Sweep] | Mapping[str, Sweep]
Thresholds = float | Sequence[float | None] | Array | None


def named_sweeps(curves: Sweeps) -> dict[str, Sweep]:
    return short_names(named(curves, Phrase("Model {n}"), Sweep))


def threshold_for_each(threshold: Any, models: int) -> list[float | None]:
    """One threshold for all the models or one for each, as a list. None marks no point."""
    chosen = list(threshold) if np.ndim(threshold) else [threshold] * models
    if len(chosen) != models:
        raise ValueError(_("Pass one threshold, or one for each model."))
    return chosen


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


def typical_ranks(flagged: Array) -> Array:
    """Which of a class to draw, from its count in each row: all, or 60 evenly spread."""
    shown = min(max(math.ceil(flagged[-1]), int(np.count_nonzero(np.diff(flagged, prepend=0)))), 60)
    edge = min(flagged[-1] / max(shown, 1), 1) / 2  # under 0.5 only with small weights
    return np.linspace(edge, flagged[-1] - edge, shown)


def score_line_words(curve: Sweep, eggs: bool) -> tuple[str, list[str]]:
    """The name of the axis, and those of the negatives and the positives."""
    is_sample = curve.is_weighted or max(curve.tp[-1], curve.fp[-1]) > 60
    axis = _("Score (up to 60 typical examples of each class)") if is_sample else _("Score")
    return axis, [_("Raw"), _("Boiled")] if eggs else headings_of("tn-first")[0]


def _stacked(places: Array, width: float) -> list[int]:
    """For each mark in turn, the lowest level at which it touches no earlier one."""
    levels: list[int] = []
    for place in places:
        taken = {n for n, other in zip(levels, places, strict=False) if abs(other - place) < width}
        levels.append(min(set(range(1, len(taken) + 2)) - taken))
    return levels


def score_line(
    curve: Sweep, threshold: float = 0.5, eggs: bool = False, ax: Axes | None = None
) -> Axes:
    """The examples along their scores, and the threshold that splits them."""
    cm = require_kind(curve, Sweep).at(threshold)
    axis, names = score_line_words(curve, eggs)
    with drawing(ax, WIDEST, 3.7) as ax:
        left, right = _threshold_axis(ax, axis, curve)
        entries, tallest = [], 3
        for side, counts, cells in [(1, curve.tp, ("tp", "fn")), (-1, curve.fp, ("fp", "tn"))]:
            scores = curve.thresholds[np.searchsorted(counts, typical_ranks(counts))]
            x = np.clip(scores.astype(float), left, right)
            heights = _stacked(x, (right - left) / 44)
            y, tallest = side * (np.array(heights) - 0.3), max([tallest, *heights])
            if eggs:
                egg = outline(0, 0, 1)
                ax.plot(x, y, ls="", marker=egg, ms=9, c=SHELL, mec=SHELL_EDGE, mew=0.6)
            is_flagged = scores >= cutoff(threshold, scores.dtype)
            for cell, own in zip(cells, (is_flagged, ~is_flagged), strict=True):
                label = f"{cell.upper()}: {count(getattr(cm, cell))}"
                entries.append(marks(ax, cell, x[own], y[own], 4.2 if eggs else 6, label=label))
        ax.set_yticks([-tallest / 2, tallest / 2], [name.replace(" ", "\n") for name in names])
        ax.set_ylim(-tallest - 0.5, tallest + 0.5)
        ax.tick_params(axis="y", length=0)
        ax.axhline(0, color="#BBBBBB", lw=1)
        ax.axvline(np.clip(threshold, left, right), color=INK, lw=1.5)
        legend(ax, entries, columns=4, below=36)
        ax.set_title(
            _("Predicted positive: a score of {threshold:g} or more", threshold=float(threshold))
        )
    describe(
        ax,
        _("Examples stacked at their scores, positives above a line and negatives below"),
        listed(entries),
    )
    return ax


def tradeoff(curve: Sweep, threshold: float | None = None, ax: Axes | None = None) -> Axes:
    """Precision and recall at every threshold."""
    rows, metrics = visible_rows(require_kind(curve, Sweep)), ["precision", "recall"]
    with drawing(ax, WIDEST, 2.9) as ax:
        limits, lines = _threshold_axis(ax, _("Threshold"), curve), []
        ax.set(ylim=(-0.06, 1.08), ylabel=_("Value"))
        ax.grid(color="#EEEEEE")
        x = np.clip([math.inf, *curve.thresholds[rows], -math.inf], *limits)
        for index, metric in enumerate(metrics):
            y = [getattr(curve.at(math.inf), metric), *getattr(curve, metric)[[*rows, -1]]]
            look = {"label": title_of(metric), **line_style(index)}
            lines += ax.plot(x, y, drawstyle="steps-post", **look)
        legend(ax, lines)
        describe_chart(ax, lines)
        if threshold is not None:
            cut = np.clip(threshold, *limits)
            ax.axvline(cut, color=INK, lw=1.5)
            for index, metric in enumerate(metrics):
                point = star(ax, cut, getattr(curve.at(threshold), metric), index)
                describe_line(ax, point, f"{threshold_label(threshold)}, {title_of(metric)}")
    return ax


def baseline_costs(cm: ConfusionMatrix, **costs: float) -> tuple[float, float]:
    """The cost of flagging nothing, and of flagging everything."""
    return cm.always_negative().cost(**costs), cm.always_positive().cost(**costs)


def cost_curve(
    curves: Sweeps,
    fp_cost: float = 1,
    fn_cost: float = 1,
    threshold: Thresholds = None,
    ax: Axes | None = None,
) -> Axes:
    """The total cost at every threshold, with a star at `threshold` or else at the cheapest."""
    found = named_sweeps(curves)
    costs = {"fp_cost": fp_cost, "fn_cost": fn_cost}
    chosen = threshold_for_each(threshold, len(found))
    with drawing(ax, WIDEST, 3.1) as ax:
        limits, entries, baselines = _threshold_axis(ax, _("Threshold"), *found.values()), [], []
        for index, ((name, curve), given) in enumerate(zip(found.items(), chosen, strict=True)):
            marked = curve.cheapest_threshold(**costs) if given is None else given
            cm, totals = curve.at(marked), curve.cost(**costs)
            rows = np.union1d(visible_rows(curve), [totals.argmin()])
            none, every = baseline_costs(cm, **costs)
            x = np.clip([math.inf, *curve.thresholds[rows], -math.inf], *limits)
            y = [none, *totals[rows], every]
            entries += ax.plot(x, y, drawstyle="steps-post", label=name, **line_style(index))
            no_skill = _("No skill: flag all or none")
            baselines += ax.plot(limits, [min(none, every)] * 2, label=no_skill, **BASELINE)
            place, label = np.clip(marked, *limits), threshold_label(marked)
            entries.append(star(ax, place, cm.cost(**costs), index, label=label, clip_on=False))
        ax.set_ylim(bottom=0)
        ax.set_ylabel(_("Total cost of the mistakes"))
        ax.grid(color="#EEEEEE")
        ax.set_title(_("A false alarm costs {fp:g}, a miss {fn:g}", fp=fp_cost, fn=fn_cost))
        legend(ax, [*entries, baselines[-1]])
    describe_chart(ax, entries + baselines)
    return ax


def threshold_label(threshold: float) -> str:
    if threshold == math.inf:
        return _("Flag nothing")
    return _("Threshold {threshold:.3g}", threshold=float(threshold))
