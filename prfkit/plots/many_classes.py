"""More than two classes: the whole matrix, and the averages over its classes."""

import math
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap

from ..arithmetic import ratio
from ..counts import metric_names, title_of, value_of
from ..multiclass import MulticlassMatrix
from ..text import _, width
from ..text.names import AVERAGES, count, number
from .arguments import require_kind
from .descriptions import describe
from .style import INK, WIDEST, drawing, legend, line_style

SHADES = LinearSegmentedColormap.from_list("shades", ["#FFFFFF", "#007A5A"])
SLANTED: dict[str, Any] = {"rotation": 40, "ha": "right", "rotation_mode": "anchor"}
LEGIBLE = 20  # classes, beyond which there is no room for each one's name and numbers
_require_multiclass = require_kind(
    MulticlassMatrix, "pk.MulticlassMatrix.from_predictions(y_true, y_pred)"
)


def class_matrix(m: MulticlassMatrix, ax: Axes | None = None) -> Axes:
    """Every count, shaded by its share of its row, so that a rare class shows as well as any."""
    counts, names = _require_multiclass(m).to_array(), _short_names(m)
    shares = np.nan_to_num(ratio(counts, counts.sum(axis=1, keepdims=True)))
    side = min(2.2 + 0.35 * len(names), 7.5)
    with drawing(ax, side + 1.8, side) as ax:
        image = ax.imshow(shares, SHADES, vmin=0, vmax=1)
        bar = ax.figure.colorbar(image, cax=ax.inset_axes((1.05, 0, 0.05, 1)))
        bar.set_label(_("Share of the row"))
        bar.ax.tick_params(labelfontfamily=ax.title.get_fontfamily())
        ticks = range(0, len(names), math.ceil(len(names) / LEGIBLE))
        shown = [names[tick] for tick in ticks]
        is_crowded = (max(map(width, shown)) + 1) * len(shown) > 9 * side
        ax.set_xticks(ticks, shown, **SLANTED if is_crowded else {})
        ax.set_yticks(ticks, shown)
        ax.set(xlabel=_("Prediction"), ylabel=_("Truth"))
        ax.spines[:].set_visible(True)
        if len(names) <= LEGIBLE:
            written = [[*map(count, row)] for row in counts.tolist()]
            longest = max(len(text) for row in written for text in row)
            size = min(12, 75 * side / len(names) / longest)
            for (y, x), share in np.ndenumerate(shares):
                colour = "white" if share > 0.7 else INK
                ax.text(x, y, written[y][x], ha="center", va="center", size=size, color=colour)
    describe(ax, _("A confusion matrix of {n} classes. Rows are the truth", n=len(names)))
    if len(names) <= LEGIBLE:
        describe(ax, f"{_('Prediction')}: {', '.join(names)}")
        describe(ax, *(f"{x}: {', '.join(row)}" for x, row in zip(names, written, strict=True)))
    else:
        describe(ax, f"{title_of('accuracy')} {number(m.accuracy)}")
    return ax


def averages(m: MulticlassMatrix, metric: str = "f1", ax: Axes | None = None) -> Axes:
    """A bar for each class's value of the metric, and a line for each of the three averages."""
    matrices, (metric,) = _require_multiclass(m).by_class(), metric_names([metric])
    values = np.array([value_of(cm, metric) for cm in matrices.values()])
    sizes = (count(cm.tp + cm.fn) for cm in matrices.values())
    names = [f"{name} ({size})" for name, size in zip(_short_names(m), sizes, strict=True)]
    with drawing(ax, WIDEST, 1.4 + 0.32 * min(len(names), LEGIBLE)) as ax:
        describe(ax, _("A bar for each class, with its number of examples in brackets"))
        ax.barh(range(len(names)), np.nan_to_num(values), height=0.65, color="#D5DADD")
        ticks = range(0, len(names), math.ceil(len(names) / LEGIBLE))
        ax.set_yticks(ticks, [names[tick] for tick in ticks])
        if len(names) <= LEGIBLE:
            for y, (name, value) in enumerate(zip(names, values, strict=True)):
                ax.text(1.04, y, number(value), va="center", size=10)
                describe(ax, f"{name}: {number(value)}")
        lines = []
        for index, (how, mean) in enumerate(m.averages(metric).items()):
            label = f"{AVERAGES[how]} {number(mean)}"
            lines += ax.plot(
                [mean, mean], [-0.5, len(names) - 0.5], label=label, **line_style(index)
            )
            describe(ax, label)
        left = -1 if metric == "mcc" else 0
        ax.set(xlim=(left, 1.2), xticks=np.linspace(left, 1, 5), ylim=(len(names) - 0.5, -0.5))
        ax.set(xlabel=title_of(metric), ylabel=_("Class (examples)"))
        ax.spines["bottom"].set_bounds(left, 1)
        legend(ax, lines)
    return ax


def _short_names(m: MulticlassMatrix) -> list[str]:
    names = (" ".join(str(label).split()) for label in m.labels)
    return [name if len(name) <= 16 else f"{name[:8]}…{name[-7:]}" for name in names]
