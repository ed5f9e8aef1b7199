"""An upload button that turns a file of predictions into a report."""

import base64
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import ipywidgets as ipw

from .. import datasets, plots
from ..confusion import ConfusionMatrix
from ..counts import CELLS, title_of
from ..files import FilePredictions, column_names, read_predictions
from ..files.columns import CONTENTS
from ..files.opening import Renamed
from ..files.options import speaking_of
from ..files.reading import sheet_names
from ..report import MulticlassReport, Report, summarise
from ..report.charts import Chart
from ..report.examples import quietly
from ..report.page import picture, whole
from ..report.summary import judge
from ..text import _
from ..text.names import count, number
from ..text.tables import as_text
from .choices import NUMBERS, Choices
from .picker import Picker

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
# Only a live widget brings these rules, so the still picture is back once the kernel has gone.
# A restart leaves the widget in the page, marked as disconnected.
STYLE = """<style>
.prfkit-still, .prfkit-sending .prfkit-result { display: none }
.prfkit-upload.jupyter-widgets-disconnected { display: none }
.jp-OutputArea:not(:has(.prfkit-upload:not(.jupyter-widgets-disconnected))) .prfkit-still {
  display: block
}
.prfkit-result .widget-html-content { line-height: 1.5; min-width: 0 }
.prfkit-result table { margin-left: 0 !important; table-layout: auto !important }
.prfkit-result th, .prfkit-result td { word-break: keep-all }
</style>"""
# The still picture's own line says what to do, which JupyterLab's "model not found" does not.
HIDE_ERROR = """<style>.jp-OutputArea-child:has(.prfkit-still)
+ :has(.jupyter-widgets):not(:has(.prfkit-upload)) { display: none }</style>"""
ROLES = [role for role in CONTENTS if role != "unit"]  # those that have a menu


class Upload(ipw.VBox):  # type: ignore[misc]
    """Shows the sample file until the reader uploads another."""

    def __init__(self) -> None:
        self.report, self._status = ipw.HTML(), ipw.HTML()
        self.button, self._choices = (
            Picker(self._forget, self._take, self._say),
            Choices(self.refresh),
        )
        self.controls = self._choices.controls
        result = ipw.VBox([self._choices, self._status, self.report]).add_class("prfkit-result")
        super().__init__([ipw.HTML(STYLE, layout={"display": "none"}), self.button, result])
        self.add_class("prfkit-upload")
        self._forget(datasets.sample_file().name)
        self._choices.offer("positive", ["defect"])
        self.controls["positive"].value = "defect"
        self._take(datasets.sample_file())

    def refresh(self) -> None:
        if self._file is None:
            return
        self.report.value = ""
        self._say(_("Working…"))
        with speaking_of(self._choices.titles):
            try:
                data = self._read(self._file)
                keywords = self._choices.chosen("score", "positive", "flip_scores", *NUMBERS)
                self._show(judge(data, **keywords))
            except ValueError as error:
                self._say(str(error))
            self._choices.reveal(self.text + " ".join(self._doubts))

    def _forget(self, name: str) -> None:
        self._name, self.report.value = name, ""
        self._file: Renamed | None = None
        self._doubts: list[str] = []
        self._last: tuple[dict[str, Any], FilePredictions] | None = None
        self._choices.clear()
        self._say(_("Working…"))

    def _take(self, path: Path) -> None:
        self._file = Renamed(path, self._name)
        with suppress(ValueError):  # reading will say what is wrong
            self._choices.offer("sheet", sheet_names(self._file))
        self.refresh()

    def _read(self, file: Renamed) -> FilePredictions:
        """Read the file, unless only the way of judging it has changed, and fill the menus."""
        chosen = partial(self._choices.chosen, "sheet", "encoding", *ROLES)
        if self._last is None or self._last[0] != chosen():
            names = []
            with suppress(ValueError):
                names = column_names(file, **self._choices.chosen("encoding", "sheet"))
            for role in ROLES:
                self._choices.offer(role, names)
            with quietly():  # the report repeats the warnings
                self._last = chosen(), read_predictions(file, **chosen())
        data = self._last[1]
        self._choices.offer("positive", data.labels.values())
        return data

    def _show(self, report: Report | MulticlassReport) -> None:
        content = report.html_body()  # drawn once, for the notebook and the saved page
        page = base64.b64encode(whole(report._title(), content).encode(errors="replace")).decode()
        link = f'<a download="report.html" href="data:text/html;base64,{page}">'
        body = f"<p>{link}" + _("Save this report") + f"</a></p>{content}"
        self.report.value = f'<div class="jp-RenderedHTMLCommon">{body}</div>'
        self._doubts = report._doubts()
        if self._doubts:  # no number stands above them
            self._say(_("Read the warning below before you use these numbers."))
        elif isinstance(report.matrix, ConfusionMatrix):
            self._say(" · ".join(f"{x.upper()} {count(getattr(report.matrix, x))}" for x in CELLS))
        else:
            self._say(f"{title_of('accuracy')} {number(report.matrix.accuracy)}")

    def _say(self, message: str) -> None:
        self.text = f"{self._name}\n{message}"
        said = f"<strong>{as_text(self._name)}</strong><br>{as_text(message)}"
        self._status.value = f'<div role="status" style="margin: 0.7em 0">{said}</div>'

    def _ipython_display_(self) -> None:
        """Two outputs, because a saved widget shows only an error once its kernel has gone."""
        from IPython.display import publish_display_data

        wake = _("Run this cell to get the upload button.")
        sample = summarise(datasets.sample_file(), positive="defect").matrix
        assert isinstance(sample, ConfusionMatrix)
        still = picture(Chart(_("Confusion matrix"), partial(plots.matrix, sample), (4.4, 3)))
        html = f'<div class="prfkit-still">{still}<p>{as_text(wake)}</p>{HIDE_ERROR}</div>'
        publish_display_data({"text/html": html, "text/plain": wake})
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        publish_display_data({WIDGET_VIEW: view, "text/plain": self.text})

    def __repr__(self) -> str:
        return f"<Upload of {self._name}>"


def upload() -> Upload:
    """Upload a file of predictions, and get its report."""
    return Upload()
