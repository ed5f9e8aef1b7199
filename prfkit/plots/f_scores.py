"""How F-scores weigh precision against recall."""

import numpy as np
from matplotlib.axes import Axes

from ..confusion import ConfusionMatrix, Matrices, named_matrices
from ..counts import Counts
from ..inputs import Array, require_kind, require_number
from ..text import _
from ..text.names import number
from .descriptions import describe, describe_chart
from .style import BASELINE, FAINT, WIDEST, drawing, legend, line_style, short_names, unit_square

LEVELS = (0.2, 0.4, 0.6, 0.8)  # of the guides on the precision–recall plane


def _f_score(precision: Array | float, recall: Array | float, beta: float) -> Array:
    """Fβ of a classifier with one TP, and the FP and FN that these rates imply."""
    fp, fn = np.broadcast_arrays(1 / precision - 1, 1 / recall - 1)
    return Counts[Array](tp=1, fp=fp, fn=fn, tn=0).fbeta(beta)


def means(ax: Axes | None = None) -> Axes:
    """The plain mean and F1 as precision falls, while recall stays at 1."""
    precision = np.linspace(1e-6, 1, 200)
    with drawing(ax, 4.4, 3.4) as ax:
        unit_square(ax, _("Precision (recall stays at 1)"), _("Mean of the two"))
        lines = ax.plot(precision, (precision + 1) / 2, label=_("Plain mean"), **line_style(1))
        f1 = _f_score(precision, 1.0, beta=1)
        lines += ax.plot(precision, f1, label=_("Harmonic mean (F1)"), **line_style(0))
        legend(ax, lines)
    describe_chart(ax, lines)
    return ax


def equal_f_line(level: float, beta: float, points: int = 40) -> Array:
    """Rows of (recall, precision) at which Fβ is `level`. There are none for 0 or undefined."""
    if not level > 0:
        return np.empty((0, 2))
    # Along such a line 1/F stays the same weighted mean of 1/recall and 1/precision.
    share = 1 - 1 / (1 + np.clip(beta, 1e-3, 1e3) ** 2)
    ends = (1 - share) / (1 / level - share), (1 / level - 1 + share) / share
    slopes = np.geomspace(ends[0], ends[1], points)  # precision over recall, from edge to edge
    recall = level * (share + (1 - share) / slopes)
    return np.column_stack([recall, recall * slopes])


def f_plane(matrices: Matrices, beta: float = 1, ax: Axes | None = None) -> Axes:
    """Classifiers on the precision–recall plane, with the lines of equal Fβ."""
    found, beta = short_names(named_matrices(matrices)), require_number(beta, "beta", low=0)
    with drawing(ax, 4.4, 3.8) as ax:
        unit_square(ax, _("Recall"), _("Precision"))
        ax.grid(False)
        for level in LEVELS:  # where precision equals recall, Fβ does too, whatever β is
            (guide,) = ax.plot(*equal_f_line(level, beta).T, color="#CCCCCC", lw=1)
            ax.text(level + 0.01, level + 0.015, f"{level:g}", color=FAINT, size=9)
        guide.set_label(_("Lines of equal Fβ"))
        points = []
        for index, (name, cm) in enumerate(found.items()):
            ax.plot(*equal_f_line(cm.fbeta(beta), beta).T, **line_style(index))
            look = {"marker": "PX*"[index % 3], "ms": 12, "mec": "white", **line_style(index)}
            label = f"{name}: F = {number(cm.fbeta(beta))}"
            points += ax.plot(cm.recall, cm.precision, label=label, zorder=5, **look)
        ax.set_title(f"β = {beta:g}")
        legend(ax, [*points, guide])
    describe_chart(ax, points)
    describe(ax, _("A line of equal Fβ runs through each point"))
    return ax


def f_by_beta(cm: ConfusionMatrix, ax: Axes | None = None) -> Axes:
    """Fβ on its way from precision to recall as β grows."""
    require_kind(cm, ConfusionMatrix)
    betas, ticks = np.geomspace(0.03, 30, 100), [0.1, 0.5, 1, 2, 10]
    with drawing(ax, WIDEST, 3) as ax:
        lines = ax.plot(betas, [cm.fbeta(beta) for beta in betas], label="Fβ", **line_style(0))
        levels = []
        for name, value, x, side in [
            (_("Precision"), cm.precision, 30, "right"),
            (_("Recall"), cm.recall, 0.03, "left"),
        ]:
            ax.axhline(value, **BASELINE)
            ax.annotate(name, (x, value), (0, 4), textcoords="offset points", ha=side)
            if not np.isnan(value):
                levels.append(_("{name}: a level line at about {y:.2f}", name=name, y=value))
        ax.set(xscale="log", xlabel="β", ylabel="Fβ")
        ax.margins(y=0.18)
        ax.set_xticks(ticks, [f"{tick:g}" for tick in ticks])
        ax.minorticks_off()
    describe_chart(ax, lines)
    describe(ax, *levels)
    return ax
