"""Results side by side, and how sure they are: bars, intervals, gaps and the size of a test."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from ..comparison import Difference
from ..confusion import Matrices, named, named_matrices
from ..counts import AREAS, metric_names, title_of, value_of
from ..intervals import examples_needed as fewest_examples
from ..intervals import wilson
from ..text import Phrase, _, width
from ..text.names import number, with_interval
from .descriptions import describe, describe_chart
from .style import BASELINE, POINT, WIDEST, drawing, legend, line_style, short_names
from .sweeps import Sweeps, named_sweeps

Span = tuple[float, float]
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
    metrics = metric_names(metrics)
    with drawing(ax, WIDEST, 3.1) as ax:
        ax.set(xlim=(-0.5, len(metrics) - 0.5), ylim=(-1.1 if "mcc" in metrics else 0, 1.12))
        ax.set_xticks(range(len(metrics)), [title_of(metric) for metric in metrics])
        ax.set_ylabel(_("Value"))
        step, samples = 0.9 / len(found), {}
        for index, (name, cm) in enumerate(found.items()):
            colour, hatch = FILLS[index % len(FILLS)]
            for x, metric in enumerate(metrics):
                left, value = x - 0.45 + index * step, value_of(cm, metric)
                height, text = 0 if math.isnan(value) else value, number(value)
                bar = Rectangle((left, 0), step * 0.92, height, fc=colour, ec="white", label=name)
                bar.set(hatch=hatch, linewidth=0)
                samples[name] = ax.add_patch(bar)
                turn = 90 if text == "undefined" else 0  # wider than a bar, unlike its Japanese
                ax.text(left + step * 0.46, max(height, 0) + 0.01, text, rotation=turn, **LOOK)
        columns = 3 if max(map(width, found)) < 12 else 2
        legend(ax, list(samples.values()), columns, below=24)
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
    found, metrics = short_names(named_matrices(matrices)), metric_names(metrics)
    rows = [
        (title_of(x) + f" ({name})" * (len(found) > 1), value_of(cm, x), cm.interval(x, level))
        for x in metrics
        for name, cm in found.items()
    ]
    with drawing(ax, WIDEST, 0.9 + 0.48 * len(rows)) as ax:
        _spans(ax, rows, len(found), _roughly)
        ax.set_xlim(-1.03 if "mcc" in metrics else -0.03, 1.03)
        ax.set_xlabel(_("Measured value and {percent:g}% interval", percent=100 * float(level)))
    describe(ax, ax.get_xlabel())
    return ax


def difference(
    differences: Difference | Sequence[Difference] | Mapping[str, Difference],
    ax: Axes | None = None,
) -> Axes:
    """Each difference on a line that spans its interval, beside the line of no difference."""
    found = short_names(named(differences, Phrase("Case {n}"), Difference))
    metrics = {d.metric for d in found.values()}
    needs_names = hasattr(differences, "items") or len(metrics) < len(found)
    rows = [
        (title_of(d.metric) + f" ({name})" * needs_names, d.value, d.interval)
        for name, d in found.items()
    ]
    levels = " / ".join(dict.fromkeys(f"{100 * d.level:g}%" for d in found.values()))
    ends = [abs(x) for d in found.values() for x in d.interval if not math.isnan(x)]
    reach = max(ends, default=1)
    with drawing(ax, WIDEST, 1.1 + 0.5 * len(rows)) as ax:
        _spans(ax, rows, 1, with_interval)
        ax.axvline(0, **BASELINE)
        ax.set_xlim(-1.2 * reach, 1.2 * reach)
        ax.set_xlabel(_("a minus b, and its {levels} interval", levels=levels))
    describe(ax, ax.get_xlabel(), _("A dotted line marks no difference"))
    return ax


def area_intervals(curves: Sweeps, level: float = 0.95, ax: Axes | None = None) -> Axes:
    """ROC AUC and average precision, each on a line that spans its interval."""
    found = named_sweeps(curves)
    rows = [
        (title_of(x) + f" ({name})" * (len(found) > 1), getattr(curve, x), curve.interval(x, level))
        for x in AREAS
        for name, curve in found.items()
    ]
    with drawing(ax, WIDEST, 1.1 + 0.5 * len(rows)) as ax:
        _spans(ax, rows, len(found), with_interval)
        ax.set_xlim(-0.03, 1.03)
        ax.set_xlabel(_("Measured value and {percent:g}% interval", percent=100 * float(level)))
    describe(ax, ax.get_xlabel())
    return ax


def examples_needed(
    rate: float, margin: float = 0.05, level: float = 0.95, ax: Axes | None = None
) -> Axes:
    """How the margin of a measured rate shrinks as the examples grow, with a star at this one."""
    needed, rate = fewest_examples(rate, margin, level), float(rate)
    sizes = np.geomspace(max(needed / 20, 1), 20.0 * needed, 100).tolist()
    margins = [np.ptp(wilson(rate * n, n, float(level))) / 2 for n in [*sizes, needed]]
    with drawing(ax, WIDEST, 3.2) as ax:
        label = _("A rate near {rate}", rate=number(rate))
        lines = ax.plot(sizes, margins[:-1], label=label, **line_style(0))
        label = _("{n:,} for ±{margin:g}", n=needed, margin=float(margin))
        lines += ax.plot(float(needed), margins[-1], label=label, mfc="white", **POINT)
        ax.set(xscale="log", ylim=(0, None), xlabel=_("Examples that the rate divides by"))
        ax.set_ylabel(_("Margin of the {percent:g}% interval", percent=100 * float(level)))
        ax.xaxis.set_major_formatter("{x:,.0f}")
        ax.minorticks_off()
        ax.grid(color="#EEEEEE")
        legend(ax, lines)
    describe_chart(ax, lines)
    return ax


def _spans(
    ax: Axes,
    rows: list[tuple[str, float, Span]],
    models: int,
    written: Callable[[float, Span], str],
) -> None:
    """A labelled dot on a line for each row. An undefined value is written in the row's middle."""
    describe(ax, _("Each metric as a dot, on a line that spans its interval"))
    for y, (name, value, span) in enumerate(rows):
        colour = line_style(y % models)["color"]
        ax.plot(span, [y, y], color=colour, marker="|", ms=10, mew=2)
        ax.plot(value, y, "o", color=colour, ms=8)
        x, place = (0.5, ax.get_yaxis_transform()) if math.isnan(value) else (value, ax.transData)
        label = ax.text(x, y - 0.22, number(value), ha="center", size=9, transform=place)
        label.set_bbox({"fc": "white", "ec": "none", "pad": 0})  # a line may run behind it
        describe(ax, f"{name}: {written(value, span)}")
    # Where the labels are long, each model's name stands under its metric.
    gap = "\n(" if max(width(name) for name, *_rest in rows) > 36 else " ("
    ax.set_yticks(range(len(rows)), [name.replace(" (", gap, 1) for name, *_rest in rows])
    ax.set_ylim(len(rows) - 0.5, -0.7)
    ax.grid(axis="x", color="#EEEEEE")


def _roughly(value: float, span: Span) -> str:
    ends = _(", from about {low:.2f} to {high:.2f}", low=span[0], high=span[1])
    return number(value) + ("" if math.isnan(value) else ends)
