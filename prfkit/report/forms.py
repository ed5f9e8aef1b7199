"""What every report can do: be printed, be a page, and be JSON."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from ..files import FilePredictions
from ..files.columns import CONTENTS
from ..files.request import kind_of
from ..files.sheets import quoted
from ..text import _
from ..text.names import count
from ..text.tables import Table
from .charts import Chart
from .conclusions import best_of_many, comparison_tables, conclusion
from .examples import Examples
from .rivals import Comparison


class Forms(ABC):
    data: FilePredictions
    models: Sequence[Examples]

    @property
    @abstractmethod
    def comparisons(self) -> list[Comparison]: ...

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
        sections = (
            f"== {heading} ==\n"
            + (str(part) if isinstance(part, Table) else "\n".join(f"! {x}" for x in part))
            for heading, part in self._sections().items()
        )
        return "\n\n".join([self._title(), *sections])

    def html_body(self) -> str:
        """The warnings, tables and figures, to go inside a notebook or another page."""
        from . import page  # matplotlib is slow to import

        return page.body(self._title(), self._sections(), self._charts())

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
        found = warnings | self.numbers() | self._compared()
        found["assumed"] = assumed | self._settings()
        return {key: _finite(value) for key, value in found.items()}

    def _repr_html_(self) -> str:
        return self.html_body()

    def _title(self) -> str:
        return _("Classifier report: {name}", name=self.data.name)

    def _compared(self) -> dict[str, Any]:
        pairs = zip(self.data.rivals, self.comparisons, strict=True)
        every = [
            {"column": rival.name, "conclusion": conclusion(found)} | found.all_numbers()
            for rival, found in pairs
        ]
        return {"against": every[0]["metrics"] if every else None, "comparisons": every or None}

    def _sections(self) -> dict[str, Table | list[str]]:
        """Lists of warnings and tables, under their headings, with what matters most first."""
        verdicts = [sentence for found in self.comparisons for sentence in conclusion(found)]
        verdicts += best_of_many(self.comparisons)
        found: dict[str, Table | list[str]] = {
            _("Check this first"): self._doubts(),
            _("Which is better?"): Table(None, [], verdicts) if verdicts else [],
            **comparison_tables(self.comparisons),
        }
        own: dict[str, Table | list[str]] = {_("Read with care"): self._cautions()}
        *tables, last = self._tables().items()
        name = f"{quoted(self.models[0].name)}: " * bool(self.comparisons)
        found |= {name + heading: part for heading, part in [*own.items(), *tables]}
        return {heading: part for heading, part in [*found.items(), last] if part}


def how_read(data: FilePredictions, *more: list[str]) -> dict[str, Table]:
    rows = [[_("Rows counted"), f"{len(data.y_true):,}"]]
    if data.count is not None:
        rows.append([_("Examples"), count(int(data.count.sum()))])
    if data.truth_from:
        rows.append([_("File of true labels"), data.truth_from])
    if data.encoding:
        rows.append([_("Encoding"), data.encoding])
    if data.sheet:
        rows.append([_("Sheet"), quoted(data.sheet)])
    for role, contents in CONTENTS.items():
        if role in data.columns or role in ("pred", "score"):
            name = quoted(*(x for key, x in data.columns.items() if kind_of(key) == role))
            rows.append([_("Column of {contents}", contents=_(contents)), name or _("none")])
    if data.unused:
        rows.append([_("Columns not used"), quoted(*data.unused, most=5)])
    return {_("How the file was read"): Table(None, [*rows, *more])}


def _finite(value: Any) -> Any:
    """JSON has no nan and no infinity."""
    if isinstance(value, dict):
        return {key: _finite(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return list(map(_finite, value))
    if isinstance(value, tuple):  # an interval
        return None if math.isnan(value[0]) else list(value)
    return None if isinstance(value, float) and not math.isfinite(value) else value
