"""What every report can do: be printed, be a page, and be JSON."""

import math
from abc import ABC, abstractmethod
from typing import Any

from ..files import FilePredictions
from ..files.columns import CONTENTS
from ..files.sheets import quoted
from ..text import _
from ..text.names import count
from ..text.tables import Table
from .charts import Chart


class Forms(ABC):
    data: FilePredictions

    @abstractmethod
    def _doubts(self) -> list[str]:
        """Where the file may mean something else, so that every number may be wrong."""

    @abstractmethod
    def _cautions(self) -> list[str]:
        """Where a right number could mislead."""

    @abstractmethod
    def _tables(self) -> dict[str, Table]: ...

    @abstractmethod
    def _charts(self) -> list[Chart]: ...

    @abstractmethod
    def _settings(self) -> dict[str, Any]: ...

    @abstractmethod
    def numbers(self) -> dict[str, Any]:
        """Counts and metrics under their JSON keys, with nan for undefined."""

    def __str__(self) -> str:
        sections = {h: "\n".join(f"! {x}" for x in items) for h, items in self._warnings().items()}
        sections |= {heading: str(table) for heading, table in self._tables().items()}
        return "\n\n".join([self._title(), *(f"== {h} ==\n{text}" for h, text in sections.items())])

    def html_body(self) -> str:
        """The warnings, tables and figures, to go inside a notebook or another page."""
        from . import page  # matplotlib is slow to import

        return page.body(self._title(), self._warnings(), self._tables(), self._charts())

    def html(self) -> str:
        """One self-contained page."""
        from . import page

        return page.whole(self._title(), self.html_body())

    def as_dict(self) -> dict[str, Any]:
        """What `--json` prints. None stands for undefined."""
        data, doubts = self.data, self._doubts()
        assumed = {"file": data.name, "encoding": data.encoding, "sheet": data.sheet}
        assumed |= {role: data.columns.get(role) for role in CONTENTS}
        warnings = {"warnings": doubts + self._cautions(), "doubtful": bool(doubts)}
        found = warnings | self.numbers() | {"assumed": assumed | self._settings()}
        return {key: _finite(value) for key, value in found.items()}

    def _repr_html_(self) -> str:
        return self.html_body()

    def _title(self) -> str:
        return _("Classifier report: {name}", name=self.data.name)

    def _warnings(self) -> dict[str, list[str]]:
        found = {_("Check this first"): self._doubts(), _("Read with care"): self._cautions()}
        return {heading: items for heading, items in found.items() if items}


def how_read(data: FilePredictions, *more: list[str]) -> dict[str, Table]:
    rows = [[_("Rows counted"), f"{len(data.y_true):,}"]]
    if data.count is not None:
        rows.append([_("Examples"), count(int(data.count.sum()))])
    if data.encoding:
        rows.append([_("Encoding"), data.encoding])
    if data.sheet:
        rows.append([_("Sheet"), quoted(data.sheet)])
    for role, contents in CONTENTS.items():
        if role in data.columns or role in ("pred", "score"):
            name = quoted(data.columns[role]) if role in data.columns else _("none")
            rows.append([_("Column of {contents}", contents=_(contents)), name])
    if data.unused:
        rows.append([_("Columns not used"), quoted(*data.unused, most=5)])
    return {_("How the file was read"): Table(None, [*rows, *more])}


def shown(label: object) -> str:
    """A label from the file, fit to head a row."""
    return quoted(str(label))[1:-1]


def _finite(value: Any) -> Any:
    """JSON has no nan and no infinity."""
    if isinstance(value, dict):
        return {key: _finite(inner) for key, inner in value.items()}
    if isinstance(value, tuple):  # an interval
        return None if math.isnan(value[0]) else list(value)
    return None if isinstance(value, float) and not math.isfinite(value) else value
