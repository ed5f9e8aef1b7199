"""Figures of a sweep: what changes as the threshold moves, the two curves, and their areas."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from numpy.typing import ArrayLike

from ..confusion import ConfusionMatrix, headings_of, named
from ..counts import title_of
from ..curves import Sweep
from ..inputs import Array, Label, cutoff, require_kind, scored
from ..text import Phrase, _
from ..text.names import count, number
from .descriptions import describe, describe_chart, describe_line, listed
from .eggs import SHELL, SHELL_EDGE, outline
from .style import (
    BASELINE,
    INK,
    WIDEST,
    drawing,
    legend,
    line_style,
    marks,
    short_names,
    star,
    unit_square,
)

RATES = {"roc_auc": ("false_positive_rate", "recall"), "average_precision": ("recall", "precision")}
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


def roc_curve(
    curves: Sweeps, threshold: Thresholds = None, ax: Axes | None = None, *, areas: bool = True
) -> Axes:
    """Recall against the false positive rate. Give one threshold, or one for each model."""
    return _overlay("roc_auc", _("ROC curve"), curves, threshold, ax, areas)


def pr_curve(
    curves: Sweeps, threshold: Thresholds = None, ax: Axes | None = None, *, areas: bool = True
) -> Axes:
    """Precision against recall, as steps. Give one threshold, or one for each model."""
    return _overlay("average_precision", _("Precision–recall curve"), curves, threshold, ax, areas)


def _lines(ax: Axes, area: str, curve: Sweep, index: int) -> list[Line2D]:
    """The no-skill baseline, and the curve under which this area lies."""
    across, up = RATES[area]
    unit_square(ax, title_of(across), title_of(up))
    rows, value = visible_rows(curve), number(getattr(curve, area))
    x, look = np.append(0, getattr(curve, across)[rows]), line_style(index)
    if area == "roc_auc":
        baseline = ax.plot([0, 1], [0, 1], label=_("No skill"), **BASELINE)
        return baseline + ax.plot(x, np.append(0, curve.recall[rows]), label=f"AUC {value}", **look)
    baseline = ax.plot([0, 1], [curve.at(0).prevalence] * 2, label=_("No skill"), **BASELINE)
    y = curve.precision[[0, *rows]]
    return baseline + ax.plot(x, y, drawstyle="steps-pre", label=f"AP {value}", **look)


def _overlay(
    area: str, title: str, curves: Sweeps, threshold: Thresholds, ax: Axes | None, areas: bool
) -> Axes:
    found = named_sweeps(curves)
    chosen = threshold_for_each(threshold, len(found))
    with drawing(ax, 4.4, 3.7) as ax:
        entries, baselines = [], []
        for index, ((name, curve), marked) in enumerate(zip(found.items(), chosen, strict=True)):
            baseline, line = _lines(ax, area, curve, index)
            if not areas:
                line.set_label(name)
            elif len(found) > 1:
                line.set_label(f"{name}: {line.get_label()}")
            entries.append(line)
            baselines.append(baseline)
            if marked is not None:
                x, y = (getattr(curve.at(marked), rate) for rate in RATES[area])
                entries.append(star(ax, x, y, index, label=threshold_label(marked)))
        ax.set_title(title)
        legend(ax, [*entries, baseline])
    describe_chart(ax, entries + baselines)
    return ax


def trapezoid(curve: Sweep, ax: Axes | None = None) -> Axes:
    """The precision–recall steps, beside the straight lines that overstate their area."""
    rows = visible_rows(require_kind(curve, Sweep))
    x, y = np.append(0, curve.recall[rows]), np.append(1, curve.precision[rows])
    with drawing(ax, 4.4, 3.4) as ax:
        _baseline, steps = _lines(ax, "average_precision", curve, 0)
        steps.set_label(_("Steps: area {area}", area=number(curve.average_precision)))
        ax.fill_between(x, y, step="pre", color=line_style(0)["color"], alpha=0.25, lw=0)
        label = _("Straight lines: area {area}", area=number(float(np.trapezoid(y, x))))
        straight = ax.plot(x, y, label=label, **line_style(1))
        ax.fill_between(x, y, color=line_style(1)["color"], alpha=0.12, lw=0)
        reached = ax.plot(x[1:], y[1:], "o", color=INK, label=_("Reached by a threshold"))
        legend(ax, [*reached, steps, *straight])
    describe_chart(ax, [*reached, *straight])
    describe(ax, str(steps.get_label()))
    return ax


def pairs(
    y_true: ArrayLike, y_score: ArrayLike, pos_label: Label = None, ax: Axes | None = None
) -> Axes:
    """A square for each pair of a positive and a negative, filled where the positive wins."""
    is_positive, scores = scored(y_true, y_score, pos_label)
    # Highest first from the bottom left, which gives the shape under the ROC curve.
    ups, acrosses = np.sort(scores[is_positive])[::-1], np.sort(scores[~is_positive])[::-1]
    if not (0 < len(ups) <= 12 and 0 < len(acrosses) <= 12):
        raise ValueError(_("This picture needs 1 to 12 examples of each class."))
    wins = (ups[:, None] > acrosses) + 0.5 * (ups[:, None] == acrosses)
    colours = ["#F4F4F4", "#CFE8DF", "#7CC4AC"]
    with drawing(ax, 4.4, 3.3) as ax:
        ax.pcolormesh(wins, cmap=ListedColormap(colours), vmin=0, vmax=1, ec="white", lw=2)
        for (y, x), win in np.ndenumerate(wins):
            ax.text(x + 0.5, y + 0.5, f"{win:g}", ha="center", va="center")
        ax.set_xticks(np.arange(len(acrosses)) + 0.5, [f"{score:g}" for score in acrosses])
        ax.set_yticks(np.arange(len(ups)) + 0.5, [f"{score:g}" for score in ups])
        ax.set(xlabel=_("Score of the negative"), ylabel=_("Score of the positive"), aspect="equal")
        names = [_("0: the negative is higher"), _("0.5: a tie"), _("1: the positive is higher")]
        legend(ax, [Patch(fc=c, label=name) for c, name in zip(colours, names, strict=True)][::-1])
    describe(ax, _("A square for each pair of a positive and a negative"), ", ".join(names[::-1]))
    describe(ax, f"{ax.get_xlabel()}: {', '.join(f'{score:g}' for score in acrosses)}")
    for score, row in zip(ups, wins, strict=True):
        describe(ax, f"{ax.get_ylabel()} {score:g}: {', '.join(f'{win:g}' for win in row)}")
    return ax
