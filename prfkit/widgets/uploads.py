"""An upload button that turns a file of predictions into a report."""

import base64
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import ipywidgets as ipw

from .. import datasets, plots
from ..counts import CELLS
from ..files import column_names, read_predictions
from ..report import summarise
from ..report.forms import Chart
from ..text import Phrase, _
from ..text.cells import number_in, printable
from ..text.names import count
from ..text.tables import as_text
from .picker import Picker
from .script import show_while_live

STYLE = """<style>
.prfkit-sending .prfkit-result { display: none }
.prfkit-result .widget-html-content { line-height: 1.5; min-width: 0 }
.prfkit-result table { margin-left: 0 !important; table-layout: auto !important }
.prfkit-result th, .prfkit-result td { word-break: keep-all }
</style>"""
MENUS = {"truth": Phrase("Truth"), "pred": Phrase("Prediction"), "score": Phrase("Score")}
MENUS["positive"] = Phrase("Positive label")
NUMBERS = {"threshold": Phrase("Threshold"), "fp_cost": Phrase("False alarm cost")}
NUMBERS["fn_cost"] = Phrase("Miss cost")


class Upload(ipw.VBox):  # type: ignore[misc]
    """Each control is a keyword of `summarise`. The sample file shows until another is chosen."""

    def __init__(self) -> None:
        self.report, self._status = ipw.HTML(), ipw.HTML()
        self.button = Picker(self._forget, self._take, self._say)
        self.controls = {name: _control(name, title) for name, title in (MENUS | NUMBERS).items()}
        row = ipw.HBox(list(self.controls.values()), layout={"flex_flow": "row wrap"})
        result = ipw.VBox([row, self._status, self.report]).add_class("prfkit-result")
        super().__init__([ipw.HTML(STYLE, layout={"display": "none"}), self.button, result])
        self.add_class("prfkit-upload")
        self._forget(datasets.sample_file().name)
        self._take(datasets.sample_file())
        for control in self.controls.values():
            control.observe(self._refresh, "value")
        self.controls["positive"].value = "defect"

    def _forget(self, name: str) -> None:
        """One file's choices and numbers do not carry over to the next."""
        self._name, self.report.value = name, ""
        self._file: Path | None = None
        for keyword in MENUS:
            self._offer(keyword, [])
        for keyword in NUMBERS:
            self.controls[keyword].value = ""
        self._say(_("Working…"))

    def _take(self, path: Path) -> None:
        with suppress(ValueError):  # the report will say what is wrong
            names = column_names(path)
            for keyword in "truth", "pred", "score":
                self._offer(keyword, names)
        self._file = path
        self._refresh()

    def _offer(self, keyword: str, values: Iterable[str]) -> None:
        """Fill a menu, and start no report. What was chosen stays so, if it is still there."""
        # Not None, at which a menu shows no option at all.
        options: dict[str, object] = {_("(automatic)"): ...}
        options |= {printable(value): value for value in values}
        options |= {_("(not used)"): ""} if keyword in ("pred", "score") else {}
        menu, file, self._file = self.controls[keyword], self._file, None
        chosen, menu.options = menu.value, list(options.items())
        menu.value, self._file = chosen if chosen and chosen in options.values() else ..., file

    def _keywords(self) -> dict[str, Any]:
        """What is no number stays text, for `summarise` to refuse."""
        typed = {name: self.controls[name].value.strip() for name in NUMBERS}
        read = {name: (number_in(text), text) for name, text in typed.items() if text}
        numbers = {name: text if x is None else x for name, (x, text) in read.items()}
        return {x: self.controls[x].value for x in MENUS if self.controls[x].index} | numbers

    def _refresh(self, _change: object = None) -> None:
        if (file := self._file) is None:
            return
        self.report.value = ""
        self._say(_("Working…"))
        try:
            data = read_predictions(file, *map(self._keywords().get, ["truth", "pred", "score"]))
            self._offer("positive", data.labels.values())
            report = summarise(file, **self._keywords())
        except ValueError as error:
            self._say(str(error))
            self.report.value = self._call(file)
            return
        body = report.html_body()
        page = base64.b64encode(report.html(body).encode(errors="replace")).decode()
        link = f'<a download="report.html" href="data:text/html;base64,{page}">'
        body = f"{self._call(file)}<p>{link}" + _("Save this report") + f"</a></p>{body}"
        self.report.value = f'<div class="jp-RenderedHTMLCommon">{body}</div>'
        cells = CELLS if report.positive else ()
        counts = " · ".join(f"{x.upper()} {count(getattr(report.matrix, x))}" for x in cells)
        warning = _("Read the warning below before you use these numbers.")
        self._say(warning if report.doubts() else counts)

    def _call(self, file: Path) -> str:
        source = "pk.datasets.sample_file()" if file == datasets.sample_file() else repr(self._name)
        call = ", ".join([source, *(f"{x}={value!r}" for x, value in self._keywords().items())])
        advice = _("For other options, put the file beside this notebook, and copy this call:")
        code = f'<pre style="white-space: pre-wrap">pk.report.summarise({as_text(call)})</pre>'
        return f"<p>{as_text(advice)}</p>{code}"

    def _say(self, message: str) -> None:
        self.text = f"{self._name}\n{message}"
        said = f"<strong>{as_text(self._name)}</strong><br>{as_text(message)}"
        self._status.value = f'<div role="status" style="margin: 0.7em 0">{said}</div>'

    def _ipython_display_(self) -> None:
        wake = _("Run this cell to get the upload button.")
        sample: Any = summarise(datasets.sample_file(), positive="defect").matrix
        still = Chart(_("Confusion matrix"), partial(plots.matrix, sample), (4.4, 3)).html()
        show_while_live(self, still, wake, self.text)


def _control(keyword: str, title: Phrase) -> ipw.Widget:
    """Its label has the keyword, which is how messages speak of it."""
    size, style = {"width": "380px", "max_width": "98%"}, {"description_width": "50%"}
    look = {"description": f"{title} {keyword}=", "layout": size, "style": style}
    if keyword in MENUS:
        return ipw.Dropdown(**look)
    return ipw.Text(continuous_update=False, placeholder=_("a number, then Enter"), **look)
