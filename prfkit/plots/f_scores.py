"""How F-scores weigh precision against recall."""

import numpy as np
from matplotlib.axes import Axes

from ..confusion import ConfusionMatrix, Matrices, named_matrices, require_matrix
from ..counts import Counts
from ..labels import Array
from ..scores import require_number
from ..text import _
from ..text.names import number
from .descriptions import describe, describe_chart
from .style import BASELINE, FAINT, drawing, legend, line_style, unit_square


def _f_score(precision: Array | float, recall: Array | float, beta: float) -> Array:
    """Fβ of a classifier with one TP, and the FP and FN that these rates imply."""
    fp, fn = np.broadcast_arrays(1 / precision - 1, 1 / recall - 1)
    return Counts[Array](tp=1, fp=fp, fn=fn, tn=0).fbeta(beta)


def means(ax: Axes | None = None) -> Axes:
    """The plain mean and F1 as precision falls, while recall stays at 1."""
    precision = np.linspace(1e-6, 1, 200)
    with drawing(ax, 6.6, 3.4) as ax:
        unit_square(ax, _("Precision (recall stays at 1)"), _("Mean of the two"))
        lines = ax.plot(precision, (precision + 1) / 2, label=_("Plain mean"), **line_style(1))
        f1 = _f_score(precision, 1.0, beta=1)
        lines += ax.plot(precision, f1, label=_("Harmonic mean (F1)"), **line_style(0))
        legend(ax, lines)
    describe_chart(ax, lines)
    return ax


class FPlane:
    """Classifiers as points, and through each the line of all points with the same Fβ."""

    LEVELS = (0.2, 0.4, 0.6, 0.8)

    def __init__(self, ax: Axes, matrices: dict[str, ConfusionMatrix]) -> None:
        unit_square(ax, _("Recall"), _("Precision"))
        ax.grid(False)
        self._matrices = list(matrices.values())
        self._guides = [ax.plot([], [], color="#CCCCCC", lw=1)[0] for _level in self.LEVELS]
        self._guides[0].set_label(_("Lines of equal Fβ"))
        for level in self.LEVELS:  # where precision equals recall, Fβ does too, whatever β is
            ax.text(level + 0.01, level + 0.015, f"{level:g}", color=FAINT, size=9)
        self._lines, points = [], []
        for index, (name, cm) in enumerate(matrices.items()):
            look = {"marker": "PX*"[index % 3], "ms": 12, "mec": "white", **line_style(index)}
            self._lines += ax.plot([], [], **line_style(index))
            points += ax.plot(cm.recall, cm.precision, label=name, zorder=5, **look)
        self.samples = [*points, self._guides[0]]
        self.moving = [*self._guides, *self._lines, *points]

    def show(self, beta: float) -> None:
        levels = [*self.LEVELS, *(cm.fbeta(beta) for cm in self._matrices)]
        # Along such a line 1/F stays the same weighted mean of 1/recall and 1/precision.
        share = np.clip(1 - 1 / (1 + np.clip(beta, 1e-3, 1e3) ** 2), 0, 1)
        split = (1 - np.cos(np.linspace(0, np.pi, 40))) / 2
        split = split**3 / (split**3 + (1 - split) ** 3)  # most points near the two ends
        for line, level in zip(self._guides + self._lines, levels, strict=True):
            excess = 1 / level - 1 if level > 0 else np.nan
            recall = 1 / (1 + excess * split / share)
            line.set_data(recall, 1 / (1 + excess * (1 - split) / (1 - share)))


def f_plane(matrices: Matrices, beta: float = 1, ax: Axes | None = None) -> Axes:
    """Classifiers on the precision–recall plane, with the lines of equal Fβ."""
    found, beta = named_matrices(matrices), require_number(beta, "beta", low=0)
    with drawing(ax, 6.6, 3.8) as ax:
        picture = FPlane(ax, found)
        picture.show(beta)
        for point, cm in zip(picture.samples, found.values(), strict=False):
            point.set_label(f"{point.get_label()}: F = {number(cm.fbeta(beta))}")
        ax.set_title(f"β = {beta:g}")
        legend(ax, picture.samples)
    describe_chart(ax, picture.samples[:-1])
    describe(ax, _("A line of equal Fβ runs through each point"))
    return ax


def f_by_beta(cm: ConfusionMatrix, ax: Axes | None = None) -> Axes:
    """Fβ on its way from precision to recall as β grows."""
    require_matrix(cm)
    betas, ticks = np.geomspace(0.03, 30, 100), [0.1, 0.5, 1, 2, 10]
    with drawing(ax, 6.6, 3) as ax:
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
