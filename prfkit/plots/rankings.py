"""The ROC curve, the precision–recall curve, and the pairs behind AUC."""

from __future__ import annotations

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from numpy.typing import ArrayLike

from ..counts import title_of
from ..curves import Sweep
from ..inputs import Label, require_kind, scored
from ..text import _
from ..text.names import number
from .picture import describe, describe_chart
from .style import BASELINE, INK, drawing, legend, line_style, star, unit_square
from .thresholds import (
    Sweeps,
    Thresholds,
    named_sweeps,
    threshold_for_each,
    threshold_label,
    visible_rows,
)

RATES = {"roc_auc": ("false_positive_rate", "recall"), "average_precision": ("recall", "precision")}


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
