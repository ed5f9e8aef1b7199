"""What every explorer is: controls, a picture, and the same numbers as text."""

import base64
import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import ipywidgets as ipw

from ..confusion import ConfusionMatrix
from ..text.names import OUTCOMES, number, title_of
from ..text.tables import as_text
from .canvas import Canvas

View = tuple[Canvas, Sequence[str]]


class Explorer(ipw.VBox):  # type: ignore[misc]
    """Calls `update` with the controls' values whenever one changes, and shows what it gives."""

    def __init__(
        self,
        controls: Mapping[str, ipw.Widget],
        update: Callable[..., View],
        rows: Sequence[ipw.Widget] | None = None,
        footer: Sequence[ipw.Widget] = (),
    ) -> None:
        self.controls, self._update = controls, update
        self.picture = ipw.Image(format="jpeg", layout={"max_width": "100%"})
        self.picture.layout.align_self = "flex-start"
        self._readout = ipw.HTML()
        super().__init__([*(rows or controls.values()), self.picture, self._readout, *footer])
        for control in controls.values():
            if control.has_trait("value"):
                control.observe(self.refresh, "value")
        self.refresh()

    def refresh(self, _change: object = None) -> None:
        values = {name: c.value for name, c in self.controls.items() if c.has_trait("value")}
        self.canvas, lines = self._update(**values)
        self.text = "\n".join(lines)
        self.picture.value = self.canvas.frame()
        body = "<br>".join(map(as_text, lines))
        self._readout.value = f'<div role="status" style="line-height: 1.6">{body}</div>'

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        # A notebook that has not been run yet shows the still picture instead.
        still = base64.b64encode(self.canvas.frame("png")).decode()
        return {**super()._repr_mimebundle_(**options), "image/png": still, "text/plain": self.text}

    def __repr__(self) -> str:
        return f"<Explorer of {', '.join(self.controls)}>"


def _slider_look(label: str) -> dict[str, Any]:
    size = {"width": "600px", "max_width": "98%"}
    return {"description": label, "layout": size, "style": {"description_width": "150px"}}


def slider(label: str, value: float, low: float, high: float, step: float) -> ipw.Widget:
    decimals = max(0, -math.floor(math.log10(step)))
    limits = {"min": low, "max": high, "step": step, "readout_format": f".{decimals}f"}
    return ipw.FloatSlider(value=value, **limits, **_slider_look(label))


def stepped_slider(label: str, value: float, options: Mapping[str, float]) -> ipw.Widget:
    return ipw.SelectionSlider(value=value, options=list(options.items()), **_slider_look(label))


def as_written(value: float) -> float:
    """The decimal that a slider shows: 0.3, where its steps add up to 0.30000000000000004."""
    return float(f"{value:.13g}")


def counts_line(cm: ConfusionMatrix) -> str:
    return " · ".join(f"{cell.upper()} {getattr(cm, cell):,}" for cell in OUTCOMES)


def metrics_line(cm: ConfusionMatrix, *metrics: str) -> str:
    shown = metrics or ("accuracy", "precision", "recall")
    return " · ".join(f"{title_of(metric)} {number(getattr(cm, metric))}" for metric in shown)
