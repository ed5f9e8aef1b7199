"""The confusion matrix, of two classes or of many, and the examples that it counts."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from ..arithmetic import ratio
from ..confusion import ConfusionMatrix, cells_of, headings_of
from ..counts import metric_names, outcome_of, share_cells, title_of, value_of
from ..inputs import Label, paired, positives, require_kind, scored
from ..labels import Mask
from ..multiclass import MulticlassMatrix
from ..text import _, width
from ..text.names import AVERAGES, OUTCOMES, count, number, short_and_apart
from .descriptions import describe, listed
from .style import INK, WIDEST, drawing, legend, line_style, marks, outcome_name, tint

SHADES = LinearSegmentedColormap.from_list("shades", ["#FFFFFF", "#007A5A"])
SLANTED: dict[str, Any] = {"rotation": 40, "ha": "right", "rotation_mode": "anchor"}
LEGIBLE = 20  # classes, beyond which there is no room for each one's name and numbers


def matrix(
    cm: ConfusionMatrix,
    layout: str = "tn-first",
    highlight: str | Sequence[str] | None = (),
    ax: Axes | None = None,
) -> Axes:
    """The labelled matrix, with a frame round the denominator of each highlighted metric."""
    metrics = [] if highlight is None else metric_names(highlight)
    denominators = {metric: share_cells(metric)[1] for metric in metrics}
    boxes = {cell: (x, y) for y, row in enumerate(cells_of(layout)) for x, cell in enumerate(row)}
    counts = {cell: count(getattr(require_kind(cm, ConfusionMatrix), cell)) for cell in boxes}
    size = 19 if max(map(len, counts.values())) <= 6 else 11
    down, across = headings_of(layout)
    with drawing(ax, 4.2 if metrics else 3.7, 2.7) as ax:
        ax.set(xlim=(-0.04, 2.04), ylim=(2.04, -0.04))
        ax.set_xticks([0.5, 1.5], ["\n".join(heading.rsplit(" ", 1)) for heading in across])
        ax.set_yticks([0.5, 1.5], ["\n".join(heading.rsplit(" ", 1)) for heading in down])
        ax.tick_params(length=0, labeltop=True, labelbottom=False)
        ax.spines[:].set_visible(False)
        describe(ax, _("Confusion matrix"))
        for cell, (x, y) in boxes.items():
            ax.add_patch(Rectangle((x, y), 1, 1, fc=tint(cell), ec="white", lw=3))
            marks(ax, cell, x + 0.33, y + 0.28, size=11)
            ax.text(x + 0.47, y + 0.29, cell.upper(), va="center")
            ax.text(x + 0.5, y + 0.66, counts[cell], ha="center", va="center", size=size)
            describe(ax, f"{down[y]}, {across[x]}: {cell.upper()} {counts[cell]}")
        frames = []
        for index, (metric, cells) in enumerate(denominators.items()):
            corners, inset = np.array([boxes[cell] for cell in cells]), 0.06 * index
            x, y = corners.min(axis=0) + inset
            wide, high = np.ptp(corners, axis=0) + 1 - 2 * inset
            total = " + ".join(cells).upper()
            frame = Rectangle((x, y), wide, high, fill=False, lw=3, **line_style(index))
            frame.set_label(_("{metric} divides by\n{cells}", metric=title_of(metric), cells=total))
            frames.append(ax.add_patch(frame))
            describe(ax, _("In a frame: {what}", what=frame.get_label()))
        if frames:
            legend(ax, frames)
    return ax


def example_masks(y_true: ArrayLike, y_pred: ArrayLike, pos_label: Label) -> list[Mask]:
    truth, said = paired(y_true=y_true, y_pred=y_pred)
    if len(truth) > 16:
        raise ValueError(_("This picture holds 16 examples at most. Use plots.matrix for more."))
    return positives({"y_true": truth, "y_pred": said}, pos_label)


def examples(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    y_score: ArrayLike | None = None,
    pos_label: Label = None,
    ax: Axes | None = None,
) -> Axes:
    """A few examples side by side, each with its outcome. 1 stands for the positive label."""
    truth, said = (mask.astype(int) for mask in example_masks(y_true, y_pred, pos_label))
    scores = [] if y_score is None else [f"{x:g}" for x in scored(y_true, y_score, pos_label)[1]]
    places, outcomes = np.arange(len(said)) + 1, np.array([*map(outcome_of, truth, said)])
    rows = {_("Truth"): truth, _("Prediction"): said, _("Outcome"): np.char.upper(outcomes)}
    with drawing(ax, WIDEST, 2.1) as ax:
        ax.set(xlim=(0.4, len(said) + 0.6), ylim=(3.1, -0.6))
        ax.set_yticks([0, 1, 2.25], list(rows))
        ax.set_xticks(places, scores or places.astype(str))
        ax.set_xlabel(_("Score") if scores else _("Example number"))
        ax.xaxis.set_label_position("top")
        ax.tick_params(length=0, labeltop=True, labelbottom=False)
        ax.spines[:].set_visible(False)
        for x, *column in zip(places, *rows.values(), strict=True):
            ax.add_patch(Rectangle((x - 0.45, -0.5), 0.9, 3.5, fc="#F4F4F4"))
            for y, entry, size in zip((0, 1, 2.65), column, (13, 13, "medium"), strict=True):
                ax.text(x, y, str(entry), ha="center", va="center", size=size)
        for cell in OUTCOMES:
            own = places[outcomes == cell]
            marks(ax, cell, own, np.full(len(own), 1.95), size=13)
    describe(ax, _("{count} examples, a column for each", count=len(said)))
    for name, row in ({_("Score"): scores} | rows if scores else rows).items():
        describe(ax, f"{name}: {', '.join(map(str, row))}")
    return ax


def people_marks(cm: ConfusionMatrix) -> list[tuple[str, int, int]]:
    """Each outcome's run among 1,000 marks at most: from which, and up to which."""
    cells = ("tp", "fn", "fp", "tn")  # the ill first, then the well
    totals = np.cumsum([getattr(cm, cell) for cell in cells])
    ends = [round(total / max(1, cm.total / 1000)) for total in totals]
    return list(zip(cells, [0, *ends], ends, strict=False))


def people(cm: ConfusionMatrix, ax: Axes | None = None) -> Axes:
    """A mark for each person; above 1,000 people, each mark stands for several."""
    require_kind(cm, ConfusionMatrix)
    with drawing(ax, WIDEST, 2.9) as ax:
        ax.set(xlim=(-1, 50), ylim=(20, -1), aspect="equal")
        ax.set_axis_off()
        runs = []
        for cell, start, end in people_marks(cm):
            places = np.arange(start, end)
            label = f"{outcome_name(cell)}: {count(getattr(cm, cell))}"
            runs.append(marks(ax, cell, places % 50, places // 50, size=5.3, label=label))
        legend(ax, runs, columns=2, below=2)
        ax.set_title(people_caption(round(cm.total)))
    describe(ax, _("Rows of marks, in a shape for each outcome"), listed(runs))
    return ax


def people_caption(total: int) -> str:
    if total <= 1000:
        return _("{total:,} people, one mark each", total=total)
    return _("{total:,} people, about {each:,.0f} per mark", total=total, each=total / 1000)


def class_matrix(m: MulticlassMatrix, ax: Axes | None = None) -> Axes:
    """Every count, shaded by its share of its row, so that a rare class shows as well as any."""
    counts, names = require_kind(m, MulticlassMatrix).to_array(), _short_names(m)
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
    matrices, (metric,) = require_kind(m, MulticlassMatrix).by_class(), metric_names([metric])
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
    return short_and_apart([" ".join(str(label).split()) for label in m.labels], 16)
