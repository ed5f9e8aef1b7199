"""A figure as a picture in a page: a compact PNG that carries its alternative text."""

import base64
import io
from html import escape
from pathlib import Path
from urllib.parse import quote

from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from PIL import Image

from .descriptions import alternative_text

# A page that drops styles keeps the white ground.
DARK = Path(__file__).with_name("dark.svg")
IN_THE_DARK = (
    '<style>:is([data-jp-theme-light="false"], .vscode-dark) .prfkit-figure '
    f'{{ filter: url("data:image/svg+xml,{quote(DARK.read_bytes(), safe="/ =")}#dark") }}</style>'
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
