"""Pictures for the lessons' experiments."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from ..counts import metric_names, outcome_of, title_of
from ..inputs import Array, paired, positives, require_numbers
from ..text import _
from .descriptions import describe
from .style import BASELINE, WIDEST, drawing, legend, line_style, marks, outcome_name


def digits(images: ArrayLike, y_true: ArrayLike, y_pred: ArrayLike, ax: Axes | None = None) -> Axes:
    """Up to twelve 8 × 8 images of each outcome, one outcome to a row."""
    truth, said = paired(y_true=y_true, y_pred=y_pred)
    outcomes = np.array([*map(outcome_of, *positives({"y_true": truth, "y_pred": said}))])
    pixels, cells = np.reshape(images, (len(truth), 8, 8)), ("tp", "fn", "fp", "tn")
    sheet = np.zeros((40, 120))
    with drawing(ax, WIDEST, 1.7) as ax:
        for row, cell in enumerate(cells):
            for column, image in enumerate(pixels[outcomes == cell][:12]):
                sheet[10 * row + 1 : 10 * row + 9, 10 * column + 1 : 10 * column + 9] = image
            marks(ax, cell, -3, 10 * row + 4.5, size=8)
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
    gaps = np.ravel(shortcut) - np.ravel(honest)
    with drawing(ax, WIDEST, 2.8) as ax:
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


def best_of_many(reported: Array, truth: float) -> Axes:
    """How many teams report each accuracy, beside the true one. For lesson 09's key."""
    values, teams = np.unique(100 * reported, return_counts=True)
    with drawing(None, WIDEST, 2.8) as ax:
        ax.bar(values, teams, width=0.85 * np.diff(values).min(), color=line_style(0)["color"])
        true = _("True accuracy: {percent:.0f}%", percent=100 * truth)
        average = _("Average report: {percent:.0f}%", percent=100 * reported.mean())
        lines = [ax.axvline(100 * truth, label=true, **BASELINE)]
        lines.append(ax.axvline(100 * reported.mean(), label=average, **line_style(1)))
        legend(ax, lines)
        ax.set(xlabel=_("Reported accuracy (%)"), ylabel=_("Number of teams"))
    describe(ax, ax.get_xlabel(), true, average)
    return ax


def floor_trials(
    results: Mapping[float, ArrayLike], floor: float, metric: str = "recall", ax: Axes | None = None
) -> Axes:
    """For each aim on validation data, the test result of every split, beside the floor."""
    title = title_of(*metric_names(metric))
    rows = {aim: require_numbers(np.ravel(values), "results") for aim, values in results.items()}
    labels = []
    with drawing(ax, WIDEST, 1.3 + 0.8 * len(rows)) as ax:
        for row, (aim, values) in enumerate(rows.items()):
            heights = row + np.linspace(-0.3, 0.3, len(values))  # so that equal results show
            below = values < floor
            ax.plot(values[below], heights[below], "x", ms=4, color=line_style(1)["color"])
            ax.plot(values[~below], heights[~below], "o", ms=3, color=line_style(0)["color"])
            low = _("{count} of {splits} below the minimum", count=below.sum(), splits=len(values))
            labels.append(_("Aim: {aim}", aim=aim) + f"\n{low}")
        legend(ax, [ax.axvline(floor, label=_("Minimum: {floor}", floor=floor), **BASELINE)])
        ax.set_yticks(range(len(rows)), labels)
        ax.set(xlabel=_("{metric} on the test data", metric=title), ylim=(len(rows) - 0.5, -0.5))
    describe(ax, ax.get_xlabel(), *(label.replace("\n", ", ") for label in labels))
    return ax
