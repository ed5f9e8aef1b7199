"""What was said against what was true: ranked lists, sets and boxes."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon, Rectangle

from ..boxes import BoxMatches, match_boxes
from ..confusion import named
from ..counts import CELLS, outcome_of, title_of
from ..search import Rankings, rankings, ranks_of
from ..sets import match_sets
from ..text import Phrase, _, width
from .descriptions import describe, describe_chart
from .eggs import SHELL, SHELL_EDGE, outline
from .style import BASELINE, COLOURS, INK, WIDEST, drawing, legend, line_style, marks, unit_square


def ranked(lists: Mapping[str, Any], relevant: Any, k: int, ax: Axes | None = None) -> Axes:
    """The first ten places of one query's lists, each cut after k."""
    rankings(lists.values(), [relevant] * len(lists)).precision(k)  # refuses bad input
    with drawing(ax, WIDEST, 1.2 + 0.6 * len(lists)) as ax:
        for y, (name, items) in enumerate(lists.items()):
            hits, places = ranks_of(items, set(relevant)), [*enumerate(items[:10], 1)]
            for rank, item in places:
                marks(ax, outcome_of(rank in hits, rank <= k), rank, y, size=14)
                ax.text(rank, y - 0.28, str(item) * (width(str(item)) < 4), ha="center")
            if absent := len(set(relevant)) - sum(rank <= 10 for rank in hits):
                marks(ax, "fn", 12, y, size=14)
                ax.text(12.45, y, f"×{absent}", va="center")
            outcomes = [outcome_of(rank in hits, rank <= k).upper() for rank, _item in places]
            describe(ax, f"{name}: {', '.join(outcomes)}", f"{_('Not listed')}: FN {absent}")
        ax.axvline(k + 0.5, color=INK, lw=1.5)
        ax.set(xlim=(0.4, 13.4), ylim=(len(lists) - 0.5, -0.7))
        ax.set_xticks([*range(1, 11), 12], [*map(str, range(1, 11)), _("Not listed")])
        ax.set(xlabel=_("Rank"), title=_("The list is cut after k = {k}", k=k))
        ax.set_yticks(range(len(lists)), lists)
        legend(ax, [marks(ax, cell, label=cell.upper()) for cell in CELLS], 4, below=38)
    return ax


def by_query(systems: Mapping[str, Rankings], ax: Axes | None = None) -> Axes:
    """Each query's average precision in each system, in the order of the last system's."""
    found = named(systems, Phrase("Model {n}"), Rankings)
    values = np.array([each.average_precision for each in found.values()])
    values, places = values[:, np.lexsort(values)], np.arange(values.shape[1]) + 1
    with drawing(ax, WIDEST, 2.9) as ax:
        ax.vlines(places, values.min(axis=0), values.max(axis=0), **BASELINE)
        lines = [
            ax.plot(places, values[n], "xo+s"[n % 4], c=line_style(n)["color"], mfc="none")[0]
            for n in range(len(found))
        ]
        for line, name in zip(lines, found, strict=True):
            line.set_label(name)
        ax.set(xlabel=_("Queries, sorted"), ylabel=title_of("average_precision"))
        legend(ax, lines)
    describe_chart(ax, lines)
    return ax


def sets(true: Any, said: Any, ax: Axes | None = None) -> Axes:
    """One example's items: those that are only true, those in both, and those only predicted."""
    counts = match_sets([true], [said]).by_label()
    titles = {"fn": _("Only true"), "tp": _("In both"), "fp": _("Only predicted")}
    parts = {c: [str(x) for x in counts for _n in range(getattr(counts[x], c))] for c in titles}
    rows = max(1, *map(len, parts.values()))
    with drawing(ax, WIDEST, 0.7 + 0.3 * rows) as ax:
        for x, (cell, items) in enumerate(parts.items()):
            _box(ax, (x, -0.5, x + 0.96, rows + 0.6), fc=COLOURS[cell], alpha=0.13)
            marks(ax, cell, x + 0.08, 0)
            ax.text(x + 0.17, 0, heading := f"{cell.upper()}: {titles[cell]}", va="center", size=10)
            for y, item in enumerate(items, 1):
                ax.text(x + 0.48, y, item, ha="center", va="center")
            describe(ax, f"{heading}: {', '.join(items) or '-'}")
        ax.set(xlim=(0, 2.96), ylim=(rows + 0.6, -0.5))
        ax.set_axis_off()
    return ax


def boxes(
    truth: Any, predicted: Any, scores: Any, min_iou: float = 0.5, ax: Axes | None = None
) -> Axes:
    """One picture's eggs, each in its true box, and the predicted boxes with their scores."""
    b = match_boxes([truth], [predicted], [scores], min_iou)
    with drawing(ax, WIDEST, 3.4) as ax:
        for n, box in enumerate(truth):
            middle, half = np.add(box[:2], box[2:]) / 2, np.subtract(box[2:], box[:2]) / 2
            shell = outline(0, 0, 1) / outline(0, 0, 1).max(axis=0) * half * [1, -1] + middle
            ax.add_patch(Polygon(shell, fc=SHELL, ec=SHELL_EDGE))
            _box(ax, box, fc="none", ec=INK, ls=":")
            marks(ax, "fn", *(middle if n not in b.pairs[0].values() else ()))
        for n, (box, score) in enumerate(zip(predicted, scores, strict=True)):
            cell, y, side = ("tp", box[1], -1) if n in b.pairs[0] else ("fp", box[3], 1)
            _box(ax, box, fc="none", ec=COLOURS[cell], lw=2)
            marks(ax, cell, box[0], y)
            ax.annotate(f"{score:g}", (box[0], y), (7, -4 - 8 * side), textcoords="offset points")
        ax.set(aspect="equal", title=_("A match needs an IoU of {x:g}", x=min_iou))
        ax.margins(0.14)
        ax.invert_yaxis()
        keys = [marks(ax, x, label=f"{x.upper()} {getattr(b, x)}") for x in CELLS[:3]]
        legend(ax, keys + ax.plot([], [], ":", c=INK, lw=1, label=_("True box")), 4, below=22)
    describe(ax, _("Eggs and boxes"), ", ".join(str(key.get_label()) for key in keys))
    return ax


def box_curve(results: BoxMatches | Mapping[str, BoxMatches], ax: Axes | None = None) -> Axes:
    """A detector's precision against its recall, as the threshold on its scores falls."""
    with drawing(ax, 4.4, 3.7) as ax:
        unit_square(ax, title_of("recall"), title_of("precision"))
        for n, (name, b) in enumerate(named(results, Phrase("Model {n}"), BoxMatches).items()):
            x, y = np.append(0, b.curve.recall), b.curve.precision
            ax.step(x, np.append(next(iter(y), np.nan), y), label=name, **line_style(n))
        legend(ax, list(ax.lines))
    describe_chart(ax, ax.lines)
    return ax


def _box(ax: Axes, box: Any, **look: Any) -> None:
    ax.add_patch(Rectangle(box[:2], box[2] - box[0], box[3] - box[1], **look))
