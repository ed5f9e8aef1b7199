"""The colours, shapes and fonts that every figure shares."""

import math
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar

import matplotlib as mpl
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.lines import Line2D

from ..text import _, get_language, width
from ..text.names import OUTCOMES, short_and_apart
from .picture import DescribedFigure

T = TypeVar("T")
# The shapes carry the meaning on their own, for colour-blind readers and greyscale print.
COLOURS = {"tp": "#0072B2", "fp": "#E69F00", "fn": "#7A1040", "tn": "#B5BCC1"}
SHAPES = {"tp": "o", "fp": "^", "fn": "D", "tn": "s"}
SIZES = {"tp": 1.0, "fp": 1.15, "fn": 0.85, "tn": 0.85}  # so that all look equally large
WIDEST = 5.2  # inches: on a phone, the labels of a wider figure shrink to under 10 px
INK, FAINT = "#222222", "#777777"
LINES: list[dict[str, Any]] = [
    {"color": "#007A5A", "linestyle": "-"},
    {"color": "#6A4CC0", "linestyle": "--"},
    {"color": "#8C5A2B", "linestyle": "-."},
    {"color": "#444444", "linestyle": (0, (8, 2))},
    {"color": "#C2578B", "linestyle": (0, (4, 1, 1, 1, 1, 1))},
    {"color": "#2A8FC7", "linestyle": (0, (2, 1))},
]
BASELINE: dict[str, Any] = {"color": FAINT, "linestyle": ":", "linewidth": 1.5}
POINT: dict[str, Any] = {"marker": "*", "ms": 17, "mec": INK, "ls": "none", "zorder": 5}


def line_style(index: int) -> dict[str, Any]:
    return LINES[index % len(LINES)]


@cache
def _japanese_font() -> str:
    # Importing matplotlib_fontja would change the user's rcParams, so only find its font.
    package = find_spec("matplotlib_fontja")
    assert package and package.origin
    font_manager.fontManager.addfont(next(Path(package.origin).parent.rglob("*.ttf")))
    return "IPAexGothic"


def _fonts() -> list[str]:
    fonts = ["DejaVu Sans", _japanese_font()]
    return fonts[::-1] if get_language() == "ja" else fonts


def settings() -> AbstractContextManager[None]:
    """matplotlib's settings while a figure is made; the user's own come back afterwards."""
    options: dict[Any, Any] = {
        "font.family": _fonts(),
        "font.size": 11.5 if get_language() == "ja" else 11,
        "axes.titlesize": 12,
        "legend.fontsize": 10,
        "legend.frameon": False,
        "lines.linewidth": 2,
        "text.parse_math": False,  # a user's "$" is a dollar sign
    }
    return mpl.rc_context(options)


@contextmanager
def drawing(ax: Axes | None, width: float, height: float) -> Iterator[Axes]:
    """The given Axes or a new one, ready to draw on in the course's style."""
    if ax is None:
        from matplotlib import pyplot

        # Outside settings(), which would undo the notebook backend's own start-up.
        size = width, height
        figure = pyplot.figure(figsize=size, layout="constrained", FigureClass=DescribedFigure)
        if mpl.get_backend().endswith("inline"):  # there is no window to keep up to date
            figure.canvas.draw_idle = lambda *_: None  # type: ignore[method-assign]
        ax = figure.add_subplot()
    with settings():
        ax.tick_params(labelfontfamily=_fonts())
        ax.spines[["top", "right"]].set_visible(False)
        yield ax
        labels = [ax.title, ax.xaxis.label, ax.yaxis.label]
        for text in labels + ax.get_xticklabels() + ax.get_yticklabels():
            text.set(fontfamily=_fonts(), parse_math=False)


def marks(ax: Axes, outcome: str, x: Any = (), y: Any = (), size: float = 9, **more: Any) -> Line2D:
    """Points in one outcome's colour and shape."""
    more |= {"marker": SHAPES[outcome], "color": COLOURS[outcome], "ms": size * SIZES[outcome]}
    return ax.plot(x, y, linestyle="none", markeredgewidth=0, **more)[0]


def star(ax: Axes, x: float, y: float, index: int, **more: Any) -> Line2D:
    """The point that a threshold picks on the line with this index."""
    return ax.plot([x], [y], color=line_style(index)["color"], **POINT, **more)[0]


def outcome_name(outcome: str) -> str:
    return f"{outcome.upper()} {_(OUTCOMES[outcome])}"


def tint(outcome: str) -> tuple[float, float, float]:
    red, green, blue = (0.87 + 0.13 * part for part in to_rgb(COLOURS[outcome]))
    return red, green, blue


def legend(ax: Axes, lines: list[Any], columns: int = 1, below: float | None = None) -> None:
    """A legend where it hides no data: `below` points under the Axes, or to its right.

    A figure of our own stays narrow, and grows downwards to hold it.
    """
    if below is None and isinstance(ax.figure, DescribedFigure):
        labels = [line.get_label() for line in lines]
        longest = max(width(row) for label in labels for row in label.split("\n"))
        columns = 2 if longest <= 4.4 * ax.figure.get_figwidth() else 1
        rows = math.ceil(len(lines) / columns) * max(label.count("\n") + 1 for label in labels)
        ax.figure.set_figheight(ax.figure.get_figheight() + 0.22 * rows + 0.1)
        below = 38 if ax.get_xlabel() or ax.spines["bottom"].get_visible() else 4
    place: dict[str, Any] = {"loc": "upper left", "bbox_to_anchor": (1.01, 1)}
    if below is not None:
        place = {"loc": "upper center", "bbox_to_anchor": (0.5, 0), "borderaxespad": below / 10}
    box = ax.legend(lines, ["-"] * len(lines), ncols=columns, columnspacing=1.2, **place)
    for text, line in zip(box.get_texts(), lines, strict=True):
        text.set_text(line.get_label())  # legend() itself would drop a name that starts with "_"


def unit_square(ax: Axes, across: str, up: str) -> None:
    ticks = [0, 0.25, 0.5, 0.75, 1]
    ax.set(xlim=(-0.04, 1.04), ylim=(-0.04, 1.04), xlabel=across, ylabel=up, aspect="equal")
    ax.set_xticks(ticks, [f"{tick:g}" for tick in ticks])
    ax.set_yticks(ticks, [f"{tick:g}" for tick in ticks])
    ax.grid(color="#EEEEEE")


def short_names(found: Mapping[str, T]) -> dict[str, T]:
    """A long name in a legend or on an axis would leave no room for the figure."""
    return dict(zip(short_and_apart(list(found)), found.values(), strict=True))
