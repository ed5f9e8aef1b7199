"""The confusion matrix, and the examples that it counts."""

from collections.abc import Iterable, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from ..confusion import ConfusionMatrix, metrics_to_show, require_matrix
from ..counts import outcome_of, share_cells
from ..labels import Label, Mask, paired, positives
from ..scores import scored
from ..text import _
from ..text.names import OUTCOMES, cells_of, count, headings_of, title_of
from .descriptions import describe, listed
from .eggs import egg_headings
from .style import drawing, legend, line_style, marks, outcome_name, tint


class Matrix:
    """Four labelled boxes with a count in each."""

    def __init__(self, ax: Axes, layout: str = "tn-first", eggs: bool = False) -> None:
        down, across = egg_headings() if eggs else headings_of(layout)
        ax.set(xlim=(-0.04, 2.04), ylim=(2.04, -0.04))
        ax.set_xticks([0.5, 1.5], ["\n".join(heading.rsplit(" ", 1)) for heading in across])
        ax.set_yticks([0.5, 1.5], ["\n".join(heading.rsplit(" ", 1)) for heading in down])
        ax.tick_params(length=0, labeltop=True, labelbottom=False)
        ax.spines[:].set_visible(False)
        rows = enumerate(cells_of(layout))
        self.corners = {cell: (x, y) for y, row in rows for x, cell in enumerate(row)}
        self._counts = {}
        for cell, (x, y) in self.corners.items():
            ax.add_patch(Rectangle((x, y), 1, 1, fc=tint(cell), ec="white", lw=3))
            marks(ax, cell, x + 0.33, y + 0.28, size=11)
            ax.text(x + 0.47, y + 0.29, cell.upper(), va="center")
            self._counts[cell] = ax.text(x + 0.5, y + 0.66, "", ha="center", va="center", size=19)
        self.moving = list(self._counts.values())

    def show(self, cm: ConfusionMatrix) -> None:
        counts = {text: count(getattr(cm, cell)) for cell, text in self._counts.items()}
        for text, written in counts.items():
            text.set(text=written, size=19 if max(map(len, counts.values())) <= 6 else 11)


def matrix(
    cm: ConfusionMatrix,
    layout: str = "tn-first",
    highlight: str | Sequence[str] | None = (),
    ax: Axes | None = None,
) -> Axes:
    """The labelled matrix, with a frame round the denominator of each highlighted metric."""
    cm, metrics = require_matrix(cm), [] if highlight is None else metrics_to_show(highlight)
    denominators = {metric: share_cells(metric)[1] for metric in metrics}
    cells_of(layout)
    with drawing(ax, 6.6 if metrics else 3.7, 2.7) as ax:
        picture = Matrix(ax, layout)
        picture.show(cm)
        frames = []
        for index, (metric, cells) in enumerate(denominators.items()):
            corners, inset = np.array([picture.corners[cell] for cell in cells]), 0.06 * index
            x, y = corners.min(axis=0) + inset
            width, height = np.ptp(corners, axis=0) + 1 - 2 * inset
            total = " + ".join(cells).upper()
            frame = Rectangle((x, y), width, height, fill=False, lw=3, **line_style(index))
            frame.set_label(_("{metric} divides by\n{cells}", metric=title_of(metric), cells=total))
            frames.append(ax.add_patch(frame))
        if frames:
            legend(ax, frames)
    describe(ax, _("Confusion matrix"))
    down, across = headings_of(layout)
    for heading, row in zip(down, cells_of(layout), strict=True):
        for column, cell in zip(across, row, strict=True):
            describe(ax, f"{heading}, {column}: {cell.upper()} {count(getattr(cm, cell))}")
    describe(ax, *(_("In a frame: {what}", what=frame.get_label()) for frame in frames))
    return ax


class Examples:
    """A column for each example: its truth, its prediction and the outcome."""

    def __init__(self, ax: Axes, is_positive: Mask, scores: Sequence[float] = ()) -> None:
        columns = len(is_positive)
        ax.set(xlim=(0.4, columns + 0.6), ylim=(3.1, -0.6))
        ax.set_yticks([0, 1, 2.25], [_("Truth"), _("Prediction"), _("Outcome")])
        headings = [f"{score:g}" for score in scores] or [str(n + 1) for n in range(columns)]
        ax.set_xticks(range(1, columns + 1), headings)
        ax.set_xlabel(_("Score") if len(scores) else _("Example number"))
        ax.xaxis.set_label_position("top")
        ax.tick_params(length=0, labeltop=True, labelbottom=False)
        ax.spines[:].set_visible(False)
        self._is_positive = is_positive
        for x, truth in enumerate(is_positive, 1):
            ax.add_patch(Rectangle((x - 0.45, -0.5), 0.9, 3.5, fc="#F4F4F4"))
            ax.text(x, 0, str(int(truth)), ha="center", va="center", size=13)
        self._marks = {cell: marks(ax, cell, size=13) for cell in OUTCOMES}
        self._names = [ax.text(x + 1, 2.65, "", ha="center", va="center") for x in range(columns)]
        self._said = [
            ax.text(x + 1, 1, "", ha="center", va="center", size=13) for x in range(columns)
        ]
        self.moving = [*self._marks.values(), *self._names, *self._said]

    def show(self, said: Mask) -> None:
        outcomes = np.array([*map(outcome_of, self._is_positive, said)])
        for cell, line in self._marks.items():
            x = np.flatnonzero(outcomes == cell) + 1
            line.set_data(x, np.full(len(x), 1.95))
        for name, digit, outcome, flag in zip(self._names, self._said, outcomes, said, strict=True):
            name.set_text(outcome.upper())
            digit.set_text(str(int(flag)))


def example_masks(y_true: ArrayLike, y_pred: ArrayLike, pos_label: Label) -> list[Mask]:
    truth, said = paired(y_true, y_pred, "y_pred")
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
    is_positive, said = example_masks(y_true, y_pred, pos_label)
    scores = [] if y_score is None else scored(y_true, y_score, pos_label)[1].tolist()
    with drawing(ax, 6.4, 2.1) as ax:
        Examples(ax, is_positive, scores).show(said)
    describe(ax, _("{count} examples, a column for each", count=len(said)))
    rows: dict[str, Iterable[object]] = {
        _("Score"): [f"{score:g}" for score in scores],
        _("Truth"): is_positive.astype(int),
        _("Prediction"): said.astype(int),
        _("Outcome"): map(str.upper, map(outcome_of, is_positive, said)),
    }
    for name, row in rows.items():
        if entries := ", ".join(map(str, row)):
            describe(ax, f"{name}: {entries}")
    return ax


class People:
    """1,000 marks, shared among the four outcomes."""

    ORDER = ("tp", "fn", "fp", "tn")  # the ill first, then the well

    def __init__(self, ax: Axes, size: float = 7) -> None:
        ax.set(xlim=(-1, 50), ylim=(20, -1), aspect="equal")
        ax.set_axis_off()
        self._marks = [marks(ax, cell, size=size, label=outcome_name(cell)) for cell in self.ORDER]
        self.moving = self._marks

    def show(self, cm: ConfusionMatrix) -> None:
        per_mark = max(1, cm.total / 1000)
        ends = np.round(np.cumsum([getattr(cm, cell) for cell in self.ORDER]) / per_mark)
        for line, start, end in zip(self._marks, [0, *ends], ends, strict=False):
            places = np.arange(start, end)
            line.set_data(places % 50, places // 50)


def people(cm: ConfusionMatrix, ax: Axes | None = None) -> Axes:
    """A mark for each person; above 1,000 people, each mark stands for several."""
    require_matrix(cm)
    with drawing(ax, 7, 3.4) as ax:
        picture = People(ax)
        picture.show(cm)
        for line, cell in zip(picture.moving, People.ORDER, strict=True):
            line.set_label(f"{outcome_name(cell)}: {count(getattr(cm, cell))}")
        legend(ax, picture.moving, columns=2, below=2)
        ax.set_title(people_caption(round(cm.total)))
    describe(ax, _("Rows of marks, in a shape for each outcome"), listed(picture.moving))
    return ax


def people_caption(total: int) -> str:
    if total <= 1000:
        return _("{total:,} people, one mark each", total=total)
    return _("{total:,} people, about {each:,.0f} to a mark", total=total, each=total / 1000)
