"""Pictures for the experiments on handwritten digits."""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from ..counts import outcome_of
from ..labels import paired, positives
from ..text import _
from .arguments import finite_numbers
from .descriptions import describe
from .style import BASELINE, drawing, legend, line_style, marks, outcome_name


def digits(images: ArrayLike, y_true: ArrayLike, y_pred: ArrayLike, ax: Axes | None = None) -> Axes:
    """Up to twelve 8 × 8 images of each outcome, one outcome to a row."""
    truth, said = paired(y_true, y_pred, "y_pred")
    outcomes = np.array([*map(outcome_of, *positives({"y_true": truth, "y_pred": said}))])
    pixels = finite_numbers(images, "images")
    if pixels.size != 64 * len(truth):
        raise ValueError(
            _(
                "images has shape {shape}. Pass 8 × 8 pixels for each of the {count} examples.",
                shape=pixels.shape,
                count=len(truth),
            )
        )
    pixels, cells = pixels.reshape(-1, 8, 8), ("tp", "fn", "fp", "tn")
    sheet = np.zeros((40, 120))
    with drawing(ax, 7.8, 2.3) as ax:
        for row, cell in enumerate(cells):
            for column, image in enumerate(pixels[outcomes == cell][:12]):
                sheet[10 * row + 1 : 10 * row + 9, 10 * column + 1 : 10 * column + 9] = image
            marks(ax, cell, -3, 10 * row + 4.5, size=10)
        ax.imshow(sheet, cmap="gray_r", interpolation="nearest")
        names = [f"{outcome_name(cell)}: {np.sum(outcomes == cell)}" for cell in cells]
        ax.set_yticks([4.5, 14.5, 24.5, 34.5], names)
        ax.set(xticks=[], xlim=(-6, 120))
        ax.tick_params(length=0)
        ax.spines[:].set_visible(False)
    describe(
        ax, _("Up to twelve handwritten digits of each outcome, a row for each"), ", ".join(names)
    )
    return ax


def flattery(shortcut: ArrayLike, honest: ArrayLike, ax: Axes | None = None) -> Axes:
    """Over many splits, by how much a score chosen on the test data exceeds the honest one."""
    shortcut, honest = finite_numbers(shortcut, "shortcut"), finite_numbers(honest, "honest")
    if honest.size not in (1, shortcut.size):
        raise ValueError(
            _("shortcut and honest differ in length. Pass one of each for every split.")
        )
    gaps = shortcut.ravel() - honest.ravel()
    with drawing(ax, 7.2, 2.8) as ax:
        ax.hist(gaps, bins=15, color=line_style(0)["color"], ec="white")
        label = _("Average: {gap:+.2f}", gap=gaps.mean())
        mean = ax.axvline(gaps.mean(), label=label, **line_style(1))
        legend(ax, [mean, ax.axvline(0, label=_("No difference"), **BASELINE)])
        ax.set(xlabel=_("Shortcut result minus honest result"), ylabel=_("Number of splits"))
    describe(
        ax,
        ax.get_xlabel(),
        _(
            "A histogram of {splits} splits, from about {low:+.2f} to {high:+.2f}",
            splits=len(gaps),
            low=gaps.min(),
            high=gaps.max(),
        ),
        label,
    )
    return ax
