"""A figure's alternative text. It says what is drawn and no more, since lessons ask about it."""

from collections.abc import Iterable

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from ..text import _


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
