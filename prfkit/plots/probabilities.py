"""Whether probabilities come true, and what becomes of a metric at another prevalence."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes

from ..calibration import Calibration
from ..confusion import ConfusionMatrix, named
from ..counts import metric_names, title_of, value_of
from ..inputs import require_kind, require_number
from ..text import Phrase, _
from ..text.names import number
from .descriptions import describe, describe_chart
from .style import BASELINE, INK, WIDEST, drawing, legend, line_style, short_names, unit_square


def calibration(
    tables: Calibration | Sequence[Calibration] | Mapping[str, Calibration], ax: Axes | None = None
) -> Axes:
    """Each bin's share of positives against its mean probability, with its 95% interval."""
    found = short_names(named(tables, Phrase("Model {n}"), Calibration))
    with drawing(ax, 4.4, 3.7) as ax:
        unit_square(ax, _("Mean probability"), _("Share that is positive"))
        lines = []
        for index, (name, c) in enumerate(found.items()):
            style = line_style(index)
            lines += ax.plot(c.predicted, c.observed, marker="o", ms=5, label=name, **style)
            if not c.is_weighted:
                ax.vlines(c.predicted, *c.intervals().T, color=style["color"], lw=1, alpha=0.6)
        lines += ax.plot([0, 1], [0, 1], label=_("Calibrated"), zorder=1, **BASELINE)
        has_spans = not all(c.is_weighted for c in found.values())
        spans = ax.plot([], [], "|", ms=13, color=INK, label=_("95% interval")) if has_spans else []
        legend(ax, lines + spans)
    describe_chart(ax, lines)
    return ax


def prevalence(
    cm: ConfusionMatrix,
    metrics: str | Sequence[str] = ("accuracy", "precision", "recall"),
    at: float | None = None,
    ax: Axes | None = None,
) -> Axes:
    """The metrics at every prevalence, with a mark at the measured one and at `at`."""
    cm, metrics = require_kind(cm, ConfusionMatrix), metric_names(metrics)
    marked = {_("Measured at {rate}", rate=number(cm.prevalence)): cm.prevalence}
    if at is not None:
        at = require_number(at, "at", 1e-12, 1)
        marked[_("Expected at {rate}", rate=number(at))] = at
    cm.at_prevalence(0.5)  # refuses a matrix of one class
    rates = np.geomspace(min(0.001, min(marked.values()) / 2), 1, 120)
    shifted = [cm.at_prevalence(rate) for rate in rates]
    with drawing(ax, WIDEST, 3.1) as ax:
        lines, dots = [], []
        for index, metric in enumerate(metrics):
            values = [value_of(each, metric) for each in shifted]
            lines += ax.plot(rates, values, label=title_of(metric), **line_style(index))
        describe(ax, _("A chart of metrics against the prevalence, on a logarithmic scale"))
        for (label, rate), fill in zip(marked.items(), [INK, "white"], strict=False):
            values = [value_of(cm.at_prevalence(rate), metric) for metric in metrics]
            dots += ax.plot([rate] * len(values), values, "o", mfc=fill, mec=INK, ms=7, label=label)
            written = (f"{title_of(x)} {number(y)}" for x, y in zip(metrics, values, strict=True))
            describe(ax, f"{label}: {', '.join(written)}")
        ax.set(xscale="log", xlabel=title_of("prevalence"), ylabel=_("Value"))
        ax.set_ylim(-1.04 if "mcc" in metrics else -0.04, 1.04)
        ax.xaxis.set_major_formatter(lambda x, _place: number(x))
        ax.minorticks_off()
        ax.grid(color="#EEEEEE")
        legend(ax, lines + dots)
    return ax
