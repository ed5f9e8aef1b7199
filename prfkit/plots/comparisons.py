"""Metrics side by side: as bars, and with their intervals."""

import math
from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from ..confusion import Matrices, named_matrices
from ..counts import metric_names, title_of, value_of
from ..text import _
from ..text.language import width as width_of
from ..text.names import number
from .arguments import require_some, short_names
from .descriptions import describe
from .style import WIDEST, drawing, legend, line_style

FILLS = [("#007A5A", ""), ("#C9BDF0", "///"), ("#E3C9AD", "..")]
FILLS += [("#444444", "xx"), ("#C2578B", "--"), ("#56B4E9", "||")]

LOOK: dict[str, Any] = {"ha": "center", "va": "bottom", "size": 9}


def bars(
    matrices: Matrices,
    metrics: str | Sequence[str] = ("accuracy", "precision", "recall"),
    baselines: bool = False,
    ax: Axes | None = None,
) -> Axes:
    """The metrics of one or more classifiers, beside the two do-nothing baselines if asked."""
    found = short_names(named_matrices(matrices, baselines))
    metrics = require_some(metric_names(metrics))
    with drawing(ax, WIDEST, 3.1) as ax:
        ax.set(xlim=(-0.5, len(metrics) - 0.5), ylim=(-1.1 if "mcc" in metrics else 0, 1.12))
        ax.set_xticks(range(len(metrics)), [title_of(metric) for metric in metrics])
        ax.set_ylabel(_("Value"))
        width, samples = 0.9 / len(found), {}
        for index, (name, cm) in enumerate(found.items()):
            colour, hatch = FILLS[index % len(FILLS)]
            for x, metric in enumerate(metrics):
                left, value = x - 0.45 + index * width, value_of(cm, metric)
                height, text = 0 if math.isnan(value) else value, number(value)
                bar = Rectangle((left, 0), width * 0.92, height, fc=colour, ec="white", label=name)
                bar.set(hatch=hatch, linewidth=0)
                samples[name] = ax.add_patch(bar)
                turn = 90 if text == "undefined" else 0  # wider than a bar, unlike its Japanese
                ax.text(left + width * 0.46, max(height, 0) + 0.01, text, rotation=turn, **LOOK)
        legend(
            ax, list(samples.values()), columns=3 if max(map(width_of, found)) < 12 else 2, below=24
        )
    describe(ax, _("A bar chart of metrics"))
    for name, cm in found.items():
        values = [f"{title_of(metric)} {number(value_of(cm, metric))}" for metric in metrics]
        describe(ax, f"{name}: {', '.join(values)}")
    return ax


def intervals(
    matrices: Matrices,
    metrics: str | Sequence[str] = ("precision", "recall"),
    level: float = 0.95,
    ax: Axes | None = None,
) -> Axes:
    """Each metric as a dot, on a line that spans its interval."""
    found, metrics = short_names(named_matrices(matrices)), require_some(metric_names(metrics))
    rows = [(metric, *entry) for metric in metrics for entry in enumerate(found.items())]
    with drawing(ax, WIDEST, 0.9 + 0.48 * len(rows)) as ax:
        describe(ax, _("Each metric as a dot, on a line that spans its interval"))
        labels = []
        for y, (metric, index, (name, cm)) in enumerate(rows):
            value, (low, high) = value_of(cm, metric), cm.interval(metric, level)
            draw_span(ax, y, value, (low, high), index)
            labels.append(title_of(metric) + (f" ({name})" if len(found) > 1 else ""))
            span = (
                ""
                if math.isnan(value)
                else _(", from about {low:.2f} to {high:.2f}", low=low, high=high)
            )
            describe(ax, f"{labels[-1]}: {number(value)}{span}")
        name_rows(ax, labels)
        ax.set(xlim=(-1.03 if "mcc" in metrics else -0.03, 1.03), ylim=(len(rows) - 0.5, -0.7))
        ax.set_xlabel(_("Measured value and {percent:g}% interval", percent=100 * float(level)))
        ax.grid(axis="x", color="#EEEEEE")
        describe(ax, ax.get_xlabel())
    return ax


def name_rows(ax: Axes, labels: list[str]) -> None:
    """Where the labels are long, each model's name stands under its metric."""
    gap = "\n(" if max(map(width_of, labels)) > 36 else " ("
    ax.set_yticks(range(len(labels)), [label.replace(" (", gap, 1) for label in labels])


def draw_span(ax: Axes, y: int, value: float, span: tuple[float, float], style: int) -> None:
    """A labelled dot on a line. An undefined value is written in the middle of its row."""
    colour = line_style(style)["color"]
    ax.plot(span, [y, y], color=colour, marker="|", ms=10, mew=2)
    ax.plot(value, y, "o", color=colour, ms=8)
    x, place = (0.5, ax.get_yaxis_transform()) if math.isnan(value) else (value, ax.transData)
    label = ax.text(x, y - 0.22, number(value), ha="center", size=9, transform=place)
    label.set_bbox({"fc": "white", "ec": "none", "pad": 0})  # a line may run behind it
