"""The ROC curve, the precision–recall curve, and the pairs behind AUC."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.patches import Patch
from numpy.typing import ArrayLike

from ..confusion import require_flag
from ..curves import Sweep
from ..labels import Label
from ..scores import scored
from ..text import _
from ..text.names import number
from .arguments import Sweeps, Thresholds, named_sweeps, require_sweep, threshold_for_each
from .descriptions import describe, describe_chart
from .style import BASELINE, INK, POINT, drawing, legend, line_style, unit_square
from .thresholds import threshold_label, visible_rows


class Curve:
    """A model's line, its no-skill baseline and its point at one threshold."""

    def __init__(self, ax: Axes, index: int = 0) -> None:
        (self.baseline,) = ax.plot([], [], label=_("No skill"), **BASELINE)
        (self.line,) = ax.plot([], [], **line_style(index))
        (self.point,) = ax.plot([], [], color=line_style(index)["color"], **POINT)
        self.moving = [self.baseline, self.line, self.point]

    def show(self, curve: Sweep, threshold: float | None) -> None:
        raise NotImplementedError


class RocCurve(Curve):
    def __init__(self, ax: Axes, index: int = 0) -> None:
        super().__init__(ax, index)
        unit_square(ax, _("False positive rate"), _("Recall"))
        self.baseline.set_data([0, 1], [0, 1])

    def show(self, curve: Sweep, threshold: float | None) -> None:
        rows = visible_rows(curve)
        x, y = curve.false_positive_rate[rows], curve.recall[rows]
        self.line.set(data=(np.append(0, x), np.append(0, y)), label=f"AUC {number(curve.roc_auc)}")
        if threshold is not None:
            cm = curve.at(threshold)
            self.point.set_data([cm.false_positive_rate], [cm.recall])


class PrCurve(Curve):
    def __init__(self, ax: Axes, index: int = 0) -> None:
        super().__init__(ax, index)
        unit_square(ax, _("Recall"), _("Precision"))
        self.line.set_drawstyle("steps-pre")  # so that the area under it is average precision

    def show(self, curve: Sweep, threshold: float | None) -> None:
        rows = visible_rows(curve)
        x, y = curve.recall[rows], curve.precision[rows]
        self.line.set_data(np.append(0, x), np.append(y[0], y))
        self.line.set_label(f"AP {number(curve.average_precision)}")
        self.baseline.set_data([0, 1], [curve.at(0).prevalence] * 2)
        if threshold is not None:
            cm = curve.at(threshold)
            self.point.set_data([cm.recall], [cm.precision])


def roc_curve(
    curves: Sweeps, threshold: Thresholds = None, ax: Axes | None = None, *, areas: bool = True
) -> Axes:
    """Recall against the false positive rate. Give one threshold, or one for each model."""
    return _overlay(RocCurve, _("ROC curve"), curves, threshold, ax, areas)


def pr_curve(
    curves: Sweeps, threshold: Thresholds = None, ax: Axes | None = None, *, areas: bool = True
) -> Axes:
    """Precision against recall, as steps. Give one threshold, or one for each model."""
    return _overlay(PrCurve, _("Precision–recall curve"), curves, threshold, ax, areas)


def _overlay(
    kind: type[Curve],
    title: str,
    curves: Sweeps,
    threshold: Thresholds,
    ax: Axes | None,
    areas: bool,
) -> Axes:
    found, areas = named_sweeps(curves), require_flag(areas, "areas")
    chosen = threshold_for_each(threshold, len(found))
    with drawing(ax, 6.4, 3.7) as ax:
        entries, baselines = [], []
        for index, ((name, curve), marked) in enumerate(zip(found.items(), chosen, strict=True)):
            picture = kind(ax, index)
            picture.show(curve, marked)
            if not areas:
                picture.line.set_label(name)
            elif len(found) > 1:
                picture.line.set_label(f"{name}: {picture.line.get_label()}")
            entries.append(picture.line)
            baselines.append(picture.baseline)
            if marked is not None:
                picture.point.set_label(threshold_label(marked))
                entries.append(picture.point)
        ax.set_title(title)
        legend(ax, [*entries, picture.baseline])
    describe_chart(ax, entries + baselines)
    return ax


def trapezoid(curve: Sweep, ax: Axes | None = None) -> Axes:
    """The precision–recall steps, beside the straight lines that overstate their area."""
    rows = visible_rows(require_sweep(curve))
    x, y = np.append(0, curve.recall[rows]), np.append(1, curve.precision[rows])
    with drawing(ax, 6.6, 3.4) as ax:
        steps = PrCurve(ax)
        steps.show(curve, None)
        steps.line.set_label(_("Steps: area {area}", area=number(curve.average_precision)))
        ax.fill_between(x, y, step="pre", color=line_style(0)["color"], alpha=0.25, lw=0)
        label = _("Straight lines: area {area}", area=number(float(np.trapezoid(y, x))))
        straight = ax.plot(x, y, label=label, **line_style(1))
        ax.fill_between(x, y, color=line_style(1)["color"], alpha=0.12, lw=0)
        reached = ax.plot(x[1:], y[1:], "o", color=INK, label=_("Reached by a threshold"))
        legend(ax, [*reached, steps.line, *straight])
    describe_chart(ax, [*reached, *straight])
    describe(ax, str(steps.line.get_label()))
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
    with drawing(ax, 6.4, 3.3) as ax:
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
