"""How sure a result is: the gap between two models, the areas, and the size of a test set."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, NullLocator

from .. import intervals
from ..comparison import Difference
from ..confusion import named
from ..counts import AREAS, title_of
from ..text import Phrase, _
from ..text.names import number, with_interval
from .arguments import Sweeps, named_sweeps, require_kind, short_names
from .comparisons import draw_span, name_rows
from .descriptions import describe, describe_chart
from .style import BASELINE, POINT, WIDEST, drawing, legend, line_style


def difference(
    differences: Difference | Sequence[Difference] | Mapping[str, Difference],
    ax: Axes | None = None,
) -> Axes:
    """Each difference on a line that spans its interval, beside the line of no difference."""
    found = named(
        differences, Phrase("Case {n}"), require_kind(Difference, "pk.difference(y_true, a, b)")
    )
    found = short_names(found)
    needs_names = hasattr(differences, "items") or len({d.metric for d in found.values()}) < len(
        found
    )
    rows = [
        (title_of(d.metric) + f" ({name})" * needs_names, d.value, d.interval)
        for name, d in found.items()
    ]
    levels = " / ".join(dict.fromkeys(f"{100 * d.level:g}%" for d in found.values()))
    reach = max(
        (abs(x) for d in found.values() for x in d.interval if not math.isnan(x)), default=1
    )
    with drawing(ax, WIDEST, 1.1 + 0.5 * len(rows)) as ax:
        _spans(ax, rows, [0] * len(rows))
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
        _spans(ax, rows, [*range(len(found))] * len(AREAS))
        ax.set_xlim(-0.03, 1.03)
        ax.set_xlabel(_("Measured value and {percent:g}% interval", percent=100 * float(level)))
    describe(ax, ax.get_xlabel())
    return ax


def examples_needed(
    rate: float, margin: float = 0.05, level: float = 0.95, ax: Axes | None = None
) -> Axes:
    """How the margin of a measured rate shrinks as the examples grow, with a star at this one."""
    needed, rate = intervals.examples_needed(rate, margin, level), float(rate)
    sizes = np.geomspace(max(needed / 20, 1), 20.0 * needed, 100).tolist()
    margins = [np.ptp(intervals.wilson(rate * n, n, float(level))) / 2 for n in [*sizes, needed]]
    with drawing(ax, WIDEST, 3.2) as ax:
        lines = ax.plot(
            sizes, margins[:-1], label=_("A rate near {rate}", rate=number(rate)), **line_style(0)
        )
        label = _("{n:,} for ±{margin:g}", n=needed, margin=float(margin))
        lines += ax.plot(float(needed), margins[-1], label=label, mfc="white", **POINT)
        ax.set(xscale="log", ylim=(0, None), xlabel=_("Examples that the rate divides by"))
        ax.set_ylabel(_("Margin of the {percent:g}% interval", percent=100 * float(level)))
        ax.xaxis.set(
            major_formatter=FuncFormatter(lambda x, _place: f"{x:,.0f}"),
            minor_locator=NullLocator(),
        )
        ax.grid(color="#EEEEEE")
        legend(ax, lines)
    describe_chart(ax, lines)
    return ax


def _spans(ax: Axes, rows: list[tuple[str, float, tuple[float, float]]], styles: list[int]) -> None:
    describe(ax, _("Each metric as a dot, on a line that spans its interval"))
    for y, ((name, value, span), style) in enumerate(zip(rows, styles, strict=True)):
        draw_span(ax, y, value, span, style)
        describe(ax, f"{name}: {with_interval(value, span)}")
    name_rows(ax, [name for name, _value, _span in rows])
    ax.set_ylim(len(rows) - 0.5, -0.7)
    ax.grid(axis="x", color="#EEEEEE")
