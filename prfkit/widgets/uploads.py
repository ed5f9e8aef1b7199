"""An upload button that turns a file of predictions into a report."""

import base64
import tempfile
import warnings
from pathlib import Path
from typing import Any

import ipywidgets as ipw

from .. import datasets
from ..confusion import ConfusionMatrix, named_matrices
from ..files import column_names, read_predictions
from ..plots.comparisons import Bars
from ..plots.matrices import Matrix
from ..plots.style import legend, settings
from ..report import summarise
from ..report.page import whole
from ..text import _
from .canvas import Canvas
from .explorer import Explorer, View, counts_line, metrics_line

COLUMNS = ("truth", "pred", "score")


class Upload(Explorer):
    """Shows the sample file until the reader uploads another."""

    def __init__(self) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="prfkit-")
        self._path, self._is_filling_menus = datasets.sample_file(), False
        self.report = ipw.HTML()
        self._draw_frame()
        self.button = ipw.FileUpload(description=_("Upload a file"), layout={"width": "260px"})
        self.button.observe(self._receive, "value")
        titles = {
            "truth": _("Truth"),
            "pred": _("Prediction"),
            "score": _("Score"),
            "encoding": _("Encoding"),
            "positive": _("Positive label"),
        }
        look = {"layout": {"width": "270px"}, "style": {"description_width": "100px"}}
        menus = {name: ipw.Dropdown(description=title, **look) for name, title in titles.items()}
        encodings = ["utf-8", "utf-16", "cp932", "cp1252"]
        _offer(menus["encoding"], [(_("(automatic)"), None), *((e, e) for e in encodings)])
        _offer(menus["positive"], [("defect", "defect")])
        row = ipw.HBox(list(menus.values()), layout={"flex_flow": "row wrap"})
        super().__init__(menus, self._judge, rows=[self.button, row], footer=[self.report])

    def refresh(self, _change: object = None) -> None:
        if not self._is_filling_menus:
            super().refresh()

    def _draw_frame(self) -> None:
        names = list(named_matrices(ConfusionMatrix(tp=0, fp=0, fn=0, tn=0), baselines=True))
        with settings():
            self._canvas = Canvas(8.4, 2.8, "AB", width_ratios=[1, 2.3])
            self._matrix = Matrix(self._canvas.axes[0])
            self._bars = Bars(self._canvas.axes[1], names, ("accuracy", "precision", "recall"))
            legend(self._canvas.axes[1], self._bars.samples, columns=3, below=22)
        self._canvas.let_move(self._matrix.moving, self._bars.moving)

    def _receive(self, _change: object) -> None:
        if not self.button.value:
            return
        file = self.button.value[0]
        self._path = Path(self._folder.name) / Path(file["name"]).name
        self._path.write_bytes(file["content"])
        self._is_filling_menus = True
        for name, menu in self.controls.items():  # the last file's choices do not carry over
            _offer(menu, menu.options if name == "encoding" else [(_("(automatic)"), None)])
        self._is_filling_menus = False
        self.refresh()

    def _judge(self, **_choices: Any) -> View:
        self.report.value, self.picture.layout.display = "", "none"
        try:
            choices = self._fill_menus()
            if choices["positive"] == "":
                return self._canvas, [self._path.name, _("Choose the positive label above.")]
            report = summarise(self._path, **choices)
        except ValueError as error:
            return self._canvas, [self._path.name, str(error), _("The menus above set these too.")]
        self._matrix.show(report.matrix)
        self._bars.show(list(named_matrices(report.matrix, baselines=True).values()))
        self.picture.layout.display = None
        if self.button.value:
            content = report.html_body()  # drawn once, for the notebook and the saved page
            page = base64.b64encode(whole(report._title(), content).encode()).decode()
            link = f'<a download="report.html" href="data:text/html;base64,{page}">'
            body = f"<p>{link}" + _("Save this report") + f"</a></p>{content}"
            self.report.value = f'<div class="jp-RenderedHTMLCommon">{body}</div>'
        numbers = f"{counts_line(report.matrix)} · {metrics_line(report.matrix)}"
        return self._canvas, [self._path.name, numbers]

    def _fill_menus(self) -> dict[str, Any]:
        """Offer this file's columns and labels, and give what is now chosen."""
        menus, self._is_filling_menus = self.controls, True
        try:
            encoding = menus["encoding"].value
            names = [(name, name) for name in column_names(self._path, encoding)]
            for role in COLUMNS:
                unused = [] if role == "truth" else [(_("(not used)"), "")]
                _offer(menus[role], [(_("(automatic)"), None), *names, *unused], keep=True)
            with warnings.catch_warnings(action="ignore"):  # the report repeats them
                columns = {role: menus[role].value for role in COLUMNS}
                data = read_predictions(self._path, encoding=encoding, **columns)
            labels = [(text, text) for text in data.labels.values()]
            is_plain = set(data.labels) <= {0, 1} or set(data.labels) <= {-1, 1}
            first = (_("(automatic)"), None) if is_plain else (_("(choose one)"), "")
            _offer(menus["positive"], [first, *labels], keep=True)
        finally:
            self._is_filling_menus = False
        return {name: menu.value for name, menu in menus.items()}


def _offer(menu: ipw.Dropdown, options: list[tuple[str, Any]], keep: bool = False) -> None:
    """Set a menu's options and choose the first, or with `keep` the same one as before."""
    values, chosen = [value for _text, value in options], menu.value
    menu.options = options
    menu.index = values.index(chosen) if keep and chosen in values else 0


def upload() -> Upload:
    """Upload a CSV, TSV or xlsx file of predictions, and get its report."""
    return Upload()
