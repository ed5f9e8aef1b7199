"""A figure as a picture in a page: a compact PNG that carries its alternative text.

The text says what is drawn and no more, because lessons ask about the figures.
"""

import base64
import io
from collections.abc import Iterable
from html import escape

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from PIL import Image

from ..text import _

# Light and dark change places, and each hue stays. A page that drops styles keeps the white ground.
IN_THE_DARK = (
    '<style>:is([data-jp-theme-light="false"], .vscode-dark) .prfkit-figure '
    "{ filter: invert(0.93) hue-rotate(180deg) }</style>"
)


class DescribedFigure(Figure):
    """Shows itself in a notebook as HTML, because a PNG output can have no alternative text."""

    def _ipython_display_(self) -> None:
        from IPython.display import display

        png, text = _png(self), _text(self)
        # Graders and PDF export drop HTML, and take the PNG.
        display({"text/html": _img(png, text), "image/png": png, "text/plain": text}, raw=True)


def as_html(ax: Axes) -> str:
    """The Axes' figure as an <img>. This closes it, so that a notebook does not show it too."""
    from matplotlib import pyplot

    figure = ax.figure.figure  # the whole figure, if the Axes is in a subfigure
    pyplot.close(figure)
    return _img(_png(figure), _text(figure))


def with_palette(png: bytes) -> str:
    """The same picture in 256 colours, at about a third of the size, in base64."""
    picture, smaller = Image.open(io.BytesIO(png)).convert("RGB"), io.BytesIO()
    picture.quantize(256, Image.Quantize.MAXCOVERAGE).save(smaller, "PNG", optimize=True)
    return base64.b64encode(smaller.getvalue()).decode()


def _png(figure: Figure) -> str:
    file, is_opaque = io.BytesIO(), to_rgba(figure.get_facecolor())[3] == 1
    paper = figure.get_facecolor() if is_opaque else "white"  # a dark page must not show through
    figure.savefig(
        file, format="png", dpi="figure", bbox_inches="tight", facecolor=paper, transparent=False
    )
    return with_palette(file.getvalue())


def _text(figure: Figure) -> str:
    return " ".join(filter(None, map(alternative_text, figure.axes)))


def _img(png: str, text: str) -> str:
    look = 'class="prfkit-figure" style="max-width: 100%"'
    return f'<img alt="{escape(text)}" {look} src="data:image/png;base64,{png}">{IN_THE_DARK}'


class _Description(Artist):
    """Draws nothing. As an artist, it is copied and cleared with what it describes."""


def describe(ax: Axes, *sentences: str) -> None:
    """Add sentences, given without their full stops, to the Axes' alternative text."""
    for sentence in sentences:
        ax.add_artist(_Description()).set(label=sentence, visible=False)


def alternative_text(ax: Axes) -> str:
    """The title, and then what the figures drawn on this Axes have said about themselves."""
    said = [str(artist.get_label()) for artist in ax.artists if isinstance(artist, _Description)]
    sentences = [" ".join(text.split()) for text in [ax.get_title(), *said] if text]
    return " ".join(_("{sentence}.", sentence=sentence) for sentence in sentences)


def listed(artists: Iterable[Artist]) -> str:
    return ", ".join(str(artist.get_label()) for artist in artists)


def describe_chart(ax: Axes, lines: Iterable[Line2D]) -> None:
    """The two axes, and each of these lines or points under its label."""
    describe(
        ax, _("A chart of {y} (up) against {x} (across)", x=ax.get_xlabel(), y=ax.get_ylabel())
    )
    distinct = {(str(line.get_label()), str(line.get_xydata())): line for line in lines}
    for (name, _points), line in distinct.items():  # models often share one baseline
        describe_line(ax, line, name)


def describe_line(ax: Axes, line: Line2D, name: str) -> None:
    """Where a line or a point lies, as closely as an eye reads it off the axes."""
    places = _landmarks(ax, line)
    points = ", ".join(f"({round(x, 2) + 0:g}, {round(y, 2) + 0:g})" for x, y in places)
    if not places:
        describe(ax, _("{name}: undefined, so not drawn", name=name))
    elif line.get_linestyle() == "None" or len(places) == 1:
        describe(ax, _("{name}: marked at about {points}", name=name, points=points))
    else:
        describe(ax, _("{name}: a line through about {points}", name=name, points=points))


def _landmarks(ax: Axes, line: Line2D, most: int = 7) -> list[list[float]]:
    """A few of a line's points from left to right, evenly spread along its length."""
    points = np.array(line.get_xydata())
    points = points[np.isfinite(points).all(axis=1)]
    if len(points) > most:
        steps = np.diff((ax.transScale + ax.transLimits).transform(points), axis=0)
        length = np.append(0, np.hypot(*steps.T).cumsum())
        gaps = np.abs(length - np.linspace(0, length[-1], most)[:, None])
        points = points[np.unique(gaps.round(9).argmin(axis=1))]  # rounded: a tie stays a tie
    return sorted(points.tolist(), key=lambda point: point[0])
