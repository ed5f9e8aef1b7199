"""The class summary's picture: scores by question, above the commonest mistakes."""

import base64
import io
import textwrap
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from prfkit.plots.style import COLOURS, INK, drawing, settings
from prfkit.text import Phrase, width

from ...publishing.assignment import Item

LINE_LENGTH = 54  # narrow letters


class Mistake(NamedTuple):
    question: str
    text: str
    students: int


def summary_chart(
    items: list[Item], points: dict[str, list[float]], mistakes: list[Mistake], language: str
) -> str:
    """A PNG file in base 64."""
    heights = [1.3 + 0.36 * len(items)] + ([0.9 + 0.62 * len(mistakes)] if mistakes else [])
    figure = Figure(figsize=(9, sum(heights)), layout="constrained")
    panels = figure.subplots(len(heights), squeeze=False, height_ratios=heights)[:, 0]
    with drawing(panels[0], 0, 0) as ax:
        _scores(ax, items, points, language)
    if mistakes:
        with drawing(panels[1], 0, 0) as ax:
            _mistakes(ax, mistakes, language)
    picture = io.BytesIO()
    with settings():
        figure.savefig(picture, format="png", dpi=130)
    return base64.b64encode(picture.getvalue()).decode()


def _scores(ax: Axes, items: list[Item], points: dict[str, list[float]], language: str) -> None:
    full = [sum(x >= item.points for x in points[item.name]) for item in items]
    none = [sum(x <= 0 < item.points for x in points[item.name]) for item in items]
    some = [len(points[item.name]) - a - b for item, a, b in zip(items, full, none, strict=True)]
    left = [0] * len(items)
    for counts, label, colour, ink in [
        (full, Phrase("Full marks")[language], COLOURS["tp"], "white"),
        (some, Phrase("Some marks")[language], "#9CCBE8", INK),
        (none, Phrase("No marks")[language], COLOURS["fp"], INK),
    ]:
        bars = ax.barh(range(len(items)), counts, left=left, color=colour, ec="white", label=label)
        ax.bar_label(bars, [str(n or "") for n in counts], label_type="center", color=ink, size=9)
        left = [a + b for a, b in zip(left, counts, strict=True)]
    _label(ax, [item.title[language] for item in items], language)
    ax.set_title(Phrase("Scores by question")[language], pad=26)
    ax.legend(ncols=3, loc="lower center", bbox_to_anchor=(0.5, 1), borderaxespad=0)


def _mistakes(ax: Axes, mistakes: list[Mistake], language: str) -> None:
    bars = ax.barh(range(len(mistakes)), [each.students for each in mistakes], 0.6)
    for bar in bars:
        bar.set_color(COLOURS["fn"])
    ax.bar_label(bars, padding=3)
    lines = [[each.question, *_wrapped(each.text)] for each in mistakes]
    _label(ax, ["\n".join(each[:3]) + "…" * (len(each) > 3) for each in lines], language)
    ax.tick_params(axis="y", labelsize=9)
    ax.set_title(Phrase("The commonest mistakes")[language])


def _wrapped(text: str) -> list[str]:
    return textwrap.wrap(text, LINE_LENGTH * len(text) // width(text)) if text else []


def _label(ax: Axes, rows: list[str], language: str) -> None:
    ax.set_yticks(range(len(rows)), rows)
    ax.set(ylim=(len(rows) - 0.5, -0.5), xlabel=Phrase("Students")[language])
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
