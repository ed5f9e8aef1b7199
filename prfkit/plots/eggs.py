"""Eggs: one being cracked, and a whole tray."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.patches import Circle, Polygon, Rectangle

from ..confusion import ConfusionMatrix, cells_of
from ..counts import outcome_of, share_cells, title_of
from ..inputs import Array, require_choice, require_kind
from ..text import _
from ..text.names import OUTCOMES, number
from .descriptions import describe
from .style import FAINT, INK, WIDEST, drawing, marks, outcome_name

SHELL, SHELL_EDGE, YOLK, LIT = "#F6DFBB", "#B08D62", "#F5B81C", "#FFEE80"
ANGLES = np.linspace(0, 2 * np.pi, 48)


def outline(x: float, y: float, size: float) -> Array:
    """An oval that is narrower at the top."""
    width = 0.76 * np.sin(ANGLES) * (1 - 0.17 * np.cos(ANGLES))
    return np.column_stack([x + size * width, y + size * np.cos(ANGLES)])


def whole_egg(ax: Axes, x: float, y: float, size: float) -> None:
    ax.add_patch(Polygon(outline(x, y, size), fc=SHELL, ec=SHELL_EDGE, lw=1.3))


def _boiled_half(ax: Axes, x: float, y: float) -> None:
    ax.add_patch(Polygon(outline(x, y, 0.9), fc="white", ec=FAINT, lw=1.3))
    ax.add_patch(Circle((x, y - 0.15), 0.4, fc="#FFD95A"))


def _raw_puddle(ax: Axes, x: float, y: float) -> None:
    reach = 1 + 0.09 * np.sin(5 * ANGLES) + 0.06 * np.cos(3 * ANGLES)
    edge = np.column_stack([1.2 * reach * np.cos(ANGLES), 0.42 * reach * np.sin(ANGLES) - 0.45])
    jagged = [(0.76, 0), (0.4, -0.25), (0.15, 0.05), (-0.15, -0.25), (-0.4, 0.05), (-0.76, -0.1)]
    cap = 0.6 * np.vstack([np.roll(outline(0, 0, 1), 12, axis=0)[:24], jagged])
    ax.add_patch(Polygon(edge + np.array([x, y]), fc="#C9E4F0", ec="#6A9BB0", lw=1.3))
    ax.add_patch(Circle((x, y - 0.4), 0.29, fc=YOLK))
    ax.add_patch(Polygon(cap + np.array([x, y + 0.35]), fc=SHELL, ec=SHELL_EDGE, lw=1.3))


def captions(said_boiled: bool, was_boiled: bool) -> list[str]:
    return [
        _("You said: boiled") if said_boiled else _("You said: raw"),
        _("It was: boiled") if was_boiled else _("It was: raw"),
        outcome_name(outcome_of(was_boiled, said_boiled)),
    ]


def egg_headings() -> tuple[list[str], list[str]]:
    """The rows and the columns of the tp-first layout, in the words of the egg story."""
    return [_("Predicted boiled"), _("Predicted raw")], [_("Really boiled"), _("Really raw")]


def feel(firmness: float, ax: Axes | None = None) -> Axes:
    """An egg on a scale from wobbly to firm."""
    with drawing(ax, WIDEST, 1.7) as ax:
        ax.set(xlim=(-1.3, 11.3), ylim=(0, 1.7), aspect="equal", yticks=[])
        ax.set_xticks([0, 5, 10], [_("0: wobbly"), "0.5", _("1: firm")])
        ax.set_title(_("How the egg in your hand feels"))
        ax.spines["left"].set_visible(False)
        ax.spines["bottom"].set_bounds(0, 10)
        whole_egg(ax, 10 * firmness, 0.85, 0.78)
    describe(ax, _("An egg at {x:g}, on a scale from wobbly (0) to firm (1)", x=firmness))
    return ax


def cracked_egg(said: str, was: str, ax: Axes | None = None) -> Axes:
    """One egg from guess to outcome. `said` and `was` are each "boiled" or "raw"."""
    for name, state in ("said", said), ("was", was):
        require_choice(state, name, ("boiled", "raw"))
    story = captions(said == "boiled", was == "boiled")
    with drawing(ax, WIDEST, 1.35) as ax:
        ax.set(xlim=(0, 12), ylim=(0, 2.9), aspect="equal")
        ax.set_axis_off()
        for x in (3.2, 7.8):
            ax.arrow(x, 1.8, 0.9, 0, head_width=0.18, color=FAINT)
        whole_egg(ax, 1.8, 1.85, 0.9)
        (_boiled_half if was == "boiled" else _raw_puddle)(ax, 6, 1.85)
        marks(ax, outcome_of(was == "boiled", said == "boiled"), 10.1, 1.8, size=30)
        for x, caption in zip((1.8, 6, 10.1), story, strict=True):
            ax.text(x, 0.3, caption, ha="center")
    describe(ax, _("An egg, whole and then cracked"), *story)
    return ax


def tray(
    cm: ConfusionMatrix | None = None, metric: str | None = None, ax: Axes | None = None
) -> Axes:
    """100 uncracked eggs; or a matrix's eggs by outcome, with a metric's two parts lit up."""
    if cm is not None or metric is not None:
        counts = [getattr(require_kind(cm, ConfusionMatrix), cell) for cell in OUTCOMES]
        if sum(counts) > 400 or any(count % 1 for count in counts):
            raise ValueError(_("A tray holds up to 400 whole eggs. Use plots.matrix instead."))
        cm = ConfusionMatrix(**dict(zip(OUTCOMES, counts, strict=True)))
    with drawing(ax, WIDEST, 1.7 if cm is None else 3.5) as ax:
        ax.set_aspect("equal")
        ax.set_axis_off()
        if cm is None:
            ax.add_patch(Rectangle((-0.7, -5.5), 20.4, 6.3, fc="#ECECEC"))
            _eggs(ax, [(n % 20, -1.18 * (n // 20)) for n in range(100)])
            ax.set(xlim=(-0.8, 19.8), ylim=(-5.6, 0.9))
            describe(ax, _("A tray of 100 uncracked eggs that all look alike"))
        else:
            _sorted_tray(ax, cm, metric)
    return ax


def _eggs(ax: Axes, places: list[tuple[float, float]], **look: Any) -> None:
    shells = [outline(x, y, 0.53) for x, y in places]
    ax.add_collection(PolyCollection(shells, fc=SHELL, ec=SHELL_EDGE, lw=0.8, **look))


def _sorted_tray(ax: Axes, cm: ConfusionMatrix, metric: str | None) -> None:
    counted, out_of = ([], list(OUTCOMES)) if metric is None else share_cells(metric)
    top = 0.0
    down, across = egg_headings()
    describe(ax, _("Eggs sorted into four boxes"))
    for row, said in zip(cells_of("tp-first"), down, strict=True):
        height = 1.18 * max(3, *(-(-getattr(cm, cell) // 10) for cell in row)) + 1.5
        ax.text(-0.2, top - height / 2, said, ha="right", va="center", rotation=90, size=9.5)
        for left, cell, was in zip((0, 11.1), row, across, strict=True):
            count, alpha = getattr(cm, cell), 1 if cell in out_of else 0.22
            box = Rectangle((left, top - height), 10.7, height, fc="#F4F4F4", lw=2, label=cell)
            box.set(ec=INK if metric and cell in out_of else "none")
            ax.add_patch(box)
            if cell in counted:  # not behind the heading, which a dark page turns white
                ax.fill_between([left + 0.2, left + 10.5], top - height + 0.2, top - 1.2, fc=LIT)
            places = [(left + 0.85 + n % 10, top - 1.85 - 1.18 * (n // 10)) for n in range(count)]
            _eggs(ax, places, alpha=alpha, zorder=2)
            x, y = np.reshape(places, (-1, 2)).T
            marks(ax, cell, x, y - 0.05, size=5, alpha=alpha, zorder=3)
            heading = f"{outcome_name(cell)}: {count}"
            ax.text(left + 0.4, top - 0.7, heading, va="center", size=9.5, alpha=max(alpha, 0.55))
            look = [_("on yellow")] * (cell in counted) + [_("framed")] * (
                bool(metric) and cell in out_of
            )
            describe(ax, ", ".join([said, was, heading, *look]))
        top -= height + 0.4
    ax.text(5.35, 0.4, across[0], ha="center")
    ax.text(16.45, 0.4, across[1], ha="center")
    ax.set(xlim=(-1.2, 22), ylim=(top, 1.3))
    if metric:
        part, whole = (sum(getattr(cm, cell) for cell in cells) for cells in (counted, out_of))
        ax.set_title(
            _(
                "{metric}: {part} eggs on yellow, out of {whole} in frames ({value})",
                metric=title_of(metric),
                part=part,
                whole=whole,
                value=number(getattr(cm, metric)),
            ).replace(": ", ":\n", 1)
        )
