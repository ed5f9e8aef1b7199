"""What every explorer is: Python's numbers and words, a view that draws them, and a still."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import anywidget
import traitlets
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..confusion import ConfusionMatrix, cells_of, headings_of
from ..counts import CELLS, outcome_of, share_cells, title_of
from ..plots.eggs import SHELL, SHELL_EDGE, YOLK
from ..plots.picture import as_html
from ..plots.style import COLOURS, FAINT, LINES
from ..text import _, get_language
from ..text.names import OUTCOMES, count, number
from .controls import Control, Slider
from .script import as_json, plain, script

USUAL = ("accuracy", "precision", "recall")
PALETTE = COLOURS | {"faint": FAINT, "shell": SHELL, "shell-edge": SHELL_EDGE, "yolk": YOLK}
PALETTE |= {f"line{index}": line["color"] for index, line in enumerate(LINES)}


class Explorer(anywidget.AnyWidget):
    """Drawn in the browser by js/views/`view`.js, from `data`, `words` and the controls' values.

    `text` and `still` give the opening state, to a reader whose page runs no script.
    """

    _given = traitlets.Dict().tag(sync=True)
    _ipython_display_ = None  # or ipywidgets 7 would show its view in place of the bundle below

    def __init__(
        self,
        view: str,
        title: str,
        controls: Mapping[str, Control],
        *,
        data: Mapping[str, Any],
        words: Mapping[str, str],
        shares: Sequence[str] = (),
        text: Sequence[str],
        still: Callable[[], Axes],
    ) -> None:
        self._view, self._text, self._still = view, "\n".join(text), still
        self._esm = f"{script(view)} export default asWidget(view, css);"
        self.add_traits(**controls)
        outcomes = {cell: str(name) for cell, name in OUTCOMES.items()}
        given = {
            "title": title,
            "language": get_language(),
            "values": {name: control.default_value for name, control in controls.items()},
            "sliders": {
                name: {"label": control.label, "options": control.options, "texts": control.texts}
                for name, control in controls.items()
                if isinstance(control, Slider)
            },
            "shares": [_share(metric) for metric in shares],
            "words": {"undefined": _("undefined"), **outcomes, **words},
            "colours": PALETTE,
            "data": data,
        }
        super().__init__(_given=plain(given))

    @property
    def values(self) -> dict[str, Any]:
        """Each control's value now."""
        return {name: getattr(self, name) for name in self._given["values"]}

    def _repr_mimebundle_(self, **_options: Any) -> tuple[dict[str, str], dict[str, str]]:
        # No widget view: that dies with its kernel, and a script in the output does not.
        given = as_json(self._given | {"values": self.values})
        # VS Code runs a copy of the script from further out, and throws if the copy is removed.
        host = 'document.currentScript.parentElement.querySelector(".prfkit-picture")'
        start = f"mount({host}, view, {given}, css);"
        wake = _("This is a still picture. Run this cell in Jupyter to make it move.")
        html = (
            f'<div><div class="prfkit-picture">{as_html(self._still())}<p>{wake}</p></div>\n'
            f'<script>(() => {{ "use strict"; {script(self._view)}\n{start} }})()</script></div>'
        )
        return {"text/html": html, "text/plain": self._text}, {}

    def __repr__(self) -> str:
        return f"<Explorer of {', '.join(self.values)}>"


def _share(metric: str) -> dict[str, Any]:
    above, below = share_cells(metric)
    return {"title": title_of(metric), "above": above, "below": below}


def panels(width: float, height: float, mosaic: str = "A", **ratios: Any) -> list[Axes]:
    """The Axes of a still picture, in the order of their letters in `mosaic`."""
    named = Figure((width, height), dpi=100, layout="constrained").subplot_mosaic(mosaic, **ratios)
    return [named[letter] for letter in sorted(named)]


def counts_of(cm: ConfusionMatrix) -> dict[str, float]:
    return {cell: getattr(cm, cell) for cell in CELLS}


def columns_of(matrices: Iterable[ConfusionMatrix]) -> dict[str, list[float]]:
    rows = list(map(counts_of, matrices))
    return {cell: [row[cell] for row in rows] for cell in CELLS}


def layout_of(layout: str = "tn-first") -> dict[str, Any]:
    down, across = headings_of(layout)
    return {"cells": cells_of(layout), "down": down, "across": across}


def outcomes_of(truth: Iterable[Any]) -> list[list[str]]:
    """For each example, its outcome if it is called negative, and if it is called positive."""
    return [[outcome_of(bool(actual), said) for said in (False, True)] for actual in truth]


def counts_line(cm: ConfusionMatrix) -> str:
    return " · ".join(f"{cell.upper()} {count(n)}" for cell, n in counts_of(cm).items())


def metrics_line(cm: ConfusionMatrix, metrics: Iterable[str] = USUAL) -> str:
    return " · ".join(f"{title_of(metric)} {number(getattr(cm, metric))}" for metric in metrics)
