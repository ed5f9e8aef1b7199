"""An upload button that turns a file of predictions into a report."""

import base64
import tempfile
import warnings
from functools import partial
from pathlib import Path
from typing import Any

import ipywidgets as ipw

from .. import datasets, plots
from ..confusion import ConfusionMatrix
from ..counts import CELLS
from ..files import column_names, read_predictions
from ..report import summarise
from ..report.page import picture, whole
from ..text import _
from ..text.tables import as_text

COLUMNS = ("truth", "pred", "score")
# Only a live widget brings this rule, so the still picture is back once the kernel has gone.
HIDE_STILL = """<style>
.prfkit-still { display: none }
.jp-OutputArea:not(:has(.prfkit-upload)) .prfkit-still { display: block }
</style>"""


class Upload(ipw.VBox):  # type: ignore[misc]
    """Shows the sample file until the reader uploads another."""

    def __init__(self) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="prfkit-")
        self._path, self._is_filling_menus = datasets.sample_file(), False
        self.report, self._status = ipw.HTML(), ipw.HTML()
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
        super().__init__([ipw.HTML(HIDE_STILL), self.button, row, self._status, self.report])
        self.add_class("prfkit-upload")
        self.controls = menus
        for menu in menus.values():
            menu.observe(self.refresh, "value")
        self.refresh()

    def refresh(self, _change: object = None) -> None:
        if not self._is_filling_menus:
            self.text = "\n".join(lines := self._judge())
            self._status.value = f'<div role="status">{"<br>".join(map(as_text, lines))}</div>'

    def _ipython_display_(self) -> None:
        """Two outputs, because a saved widget shows only an error once its kernel has gone."""
        from IPython.display import publish_display_data

        wake = _("Run this cell to get the upload button.")
        sample = summarise(datasets.sample_file(), positive="defect").matrix
        about = _("Confusion matrix") + ": " + _counts(sample)
        still = picture(partial(plots.matrix, sample), about, 3.9, 2.7)
        html = f'<div class="prfkit-still">{still}<p>{as_text(wake)}</p></div>'
        publish_display_data({"text/html": html, "text/plain": wake})
        publish_display_data(self._repr_mimebundle_() | {"text/plain": self.text})

    def __repr__(self) -> str:
        return f"<Upload of {self._path.name}>"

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

    def _judge(self) -> list[str]:
        self.report.value = ""
        try:
            choices = self._fill_menus()
            if choices["positive"] == "":
                return [self._path.name, _("Choose the positive label above.")]
            report = summarise(self._path, **choices)
        except ValueError as error:
            return [self._path.name, str(error), _("The menus above set these too.")]
        content = report.html_body()  # drawn once, for the notebook and the saved page
        page = base64.b64encode(whole(report._title(), content).encode()).decode()
        link = f'<a download="report.html" href="data:text/html;base64,{page}">'
        body = f"<p>{link}" + _("Save this report") + f"</a></p>{content}"
        self.report.value = f'<div class="jp-RenderedHTMLCommon">{body}</div>'
        return [self._path.name, _counts(report.matrix)]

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


def _counts(cm: ConfusionMatrix) -> str:
    return " · ".join(f"{cell.upper()} {getattr(cm, cell):,}" for cell in CELLS)


def _offer(menu: ipw.Dropdown, options: list[tuple[str, Any]], keep: bool = False) -> None:
    """Set a menu's options and choose the first, or with `keep` the same one as before."""
    values, chosen = [value for _text, value in options], menu.value
    menu.options = options
    menu.index = values.index(chosen) if keep and chosen in values else 0


def upload() -> Upload:
    """Upload a CSV, TSV or xlsx file of predictions, and get its report."""
    return Upload()
