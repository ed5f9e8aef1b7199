"""What every report has, and its forms: text, a page that needs no other file, and JSON."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from html import escape
from typing import Any, ClassVar, NamedTuple

from ..confusion import ConfusionMatrix
from ..counts import METRICS, title_of, value_of
from ..files import FilePredictions
from ..files.roles import CONTENTS, kind_of
from ..text import _, get_language
from ..text.cells import quoted, shown
from ..text.names import count, number, with_interval
from ..text.tables import Table, as_text
from .cautions import doubts, of_sampling
from .comparison import LEVEL, NO_INTERVAL, Comparison
from .models import Model, quietly

REPORTED = [metric for metric in METRICS if metric != "fbeta"]
STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #222; background: #fff;
       max-width: 46em; margin: 2em auto; padding: 0 1em; overflow-wrap: break-word }
h2 { font-size: 1.6em } h3 { margin: 1.8em 0 0.4em; break-after: avoid }
table { border-spacing: 0; font-variant-numeric: tabular-nums }
th, td { padding: 0.25em 0.7em; border-bottom: 1px solid #ddd; text-align: right;
         word-break: keep-all }
tr > th:first-child { text-align: left; min-width: 4.8em } th[scope=row] { font-weight: normal }
tr > th:first-child, table ~ p { position: sticky; left: 0 } /* in view while the rest scrolls */
tr > th:first-child { background: #fff } table:has(th:nth-child(6)) { font-size: 0.9em !important }
thead + tbody td { white-space: pre }
table:not(:has(thead)) td { text-align: left; word-break: normal; overflow-wrap: anywhere }
@media (max-width: 30em) {
  body { font-size: 14px; padding: 0 0.8em } h2 { font-size: 1.4em }
  th, td { padding: 0.25em 0.35em }
  table:has(th:nth-child(4)) { font-size: 0.85em !important }
  tr > th:first-child { max-width: 11.5em; border-right: 1px solid #ddd }
  thead th + th { word-break: normal; min-width: 3em }
  section > div { /* a shadow at the edge, for as long as there is more to scroll to */
    background: linear-gradient(#fff, #fff) right / 2em 100% no-repeat local,
                linear-gradient(to left, #0005, #0000) right / 1em 100% no-repeat }
}
@media print { /* paper cannot scroll, so labels give way and numbers stay whole */
  body { font-size: 10pt; max-width: none; margin: 0; padding: 0 }
  section > div { overflow: visible !important } section:has(table), tr { break-inside: avoid }
  th, td { padding: 0.2em 0.5em } th[scope=row] { overflow-wrap: anywhere }
  table:has(th:nth-child(8)) { font-size: 0.7em !important; overflow-wrap: anywhere }
  td { overflow-wrap: normal } p.small { display: inline-block; width: 49%; margin: 0.5em 0 }
}
"""


class Chart(NamedTuple):
    """A figure that is yet to be drawn, since only the page needs matplotlib."""

    title: str  # unless the plot gives its own
    draw: Callable[..., object]  # takes ax=
    size: tuple[float, float] = (5.8, 3.4)

    def html(self) -> str:
        from matplotlib.figure import Figure

        from ..plots.picture import as_html
        from ..plots.style import settings

        ax = Figure(figsize=self.size, dpi=150, layout="constrained").add_subplot()
        self.draw(ax=ax)
        with settings():
            ax.set_title(ax.get_title() or self.title)
        kind, width = "small" if self.size[0] < 6.5 else "large", round(self.size[0] * 90)
        return f'<p class="{kind}" style="max-width: {width}px">{as_html(ax)}</p>'


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Forms(ABC):
    COMPARED: ClassVar[list[str]]
    BY_GROUP: ClassVar[list[str]]
    data: FilePredictions
    models: Sequence[Model]  # the one that is reported on, and then its rivals
    positive: str | None = None  # as the file spells it
    costs: Mapping[str, float] | None = None  # fp_cost and fn_cost

    @abstractmethod
    def _cautions(self) -> list[str]: ...

    @abstractmethod
    def _tables(self) -> dict[str, Table]: ...

    @abstractmethod
    def _charts(self) -> list[Chart]: ...

    @abstractmethod
    def _numbers(self) -> dict[str, Any]: ...

    @property
    def model(self) -> Model:
        return self.models[0].answered

    @cached_property
    def comparisons(self) -> list[Comparison]:
        first, *rivals = self.models
        metrics = ["cost"] * bool(self.costs) + self.COMPARED
        return [Comparison(first, rival, metrics, self.costs, self.positive) for rival in rivals]

    def __repr__(self) -> str:
        return f"<Report on {self.data.table.name}>"

    def __str__(self) -> str:
        sections = (
            f"== {heading} ==\n"
            + (str(part) if isinstance(part, Table) else "\n".join(f"! {x}" for x in part))
            for heading, part in self._sections().items()
        )
        return "\n\n".join([self._title(), *sections])

    def html_body(self) -> str:
        """The warnings, tables and figures, to go inside a notebook or another page."""
        parts = [(heading, _as_html(part)) for heading, part in self._sections().items()]
        parts.insert(-1, (_("Figures"), "\n".join(chart.html() for chart in self._charts())))
        sections = (
            f'<section style="margin-top: 1.4em"><h3>{as_text(heading)}</h3>\n'
            f'<div style="overflow-x: auto">{content}</div></section>\n'
            for heading, content in parts
        )
        return f"<div>\n<h2>{as_text(self._title())}</h2>\n{''.join(sections)}</div>"

    _repr_html_ = html_body

    def html(self, body: str | None = None) -> str:
        """One self-contained page. Pass `html_body()` if it is at hand, to draw nothing twice."""
        return (
            f'<!DOCTYPE html>\n<html lang="{get_language()}">\n<head>\n<meta charset="utf-8">\n'
            '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
            f"<title>{escape(self._title())}</title>\n<style>{STYLE}</style>\n</head>\n"
            f"<body>\n{body or self.html_body()}\n</body>\n</html>\n"
        )

    def as_dict(self) -> dict[str, Any]:
        """What `--json` prints. None stands for undefined."""
        table, suspicious = self.data.table, self.doubts()
        pairs = zip(self.data.rivals, self.comparisons, strict=True)
        compared = [{"column": rival.name} | found.numbers() for rival, found in pairs]
        assumed = {"file": table.name, "encoding": table.encoding, "sheet": table.sheet}
        assumed |= {role: self.data.columns.get(role) for role in CONTENTS}
        judged = {"threshold": self.model.threshold, "flip": self.model.flip}
        groups = {name: self._measured(x.matrix) for name, x in self.model.by_group.items()}
        found = {"warnings": suspicious + self._care(), "doubtful": bool(suspicious)}
        found |= self._numbers() | {
            "groups": groups or None,
            "abstention": self._abstention(),
            "against": compared[0]["metrics"] if compared else None,
            "comparisons": compared or None,
            "assumed": assumed | {"positive": self.positive} | judged,
        }
        return {key: _finite(value) for key, value in found.items()}

    def _title(self) -> str:
        return _("Classifier report: {name}", name=self.data.table.name)

    def doubts(self) -> list[str]:
        return [
            f"{quoted(model.name)}: " * bool(self.comparisons) + doubt
            for place, model in enumerate(self.models)
            for doubt in doubts(model.answered, is_rival=place > 0)
        ]

    def _care(self) -> list[str]:
        return [*self.data.notes, *self._cautions(), *of_sampling(self.model.matrix)]

    def _sections(self) -> dict[str, Table | list[str]]:
        """Lists of warnings and tables, under their headings, with what matters most first."""
        found: dict[str, Table | list[str]] = {_("Check this first"): self.doubts()}
        if verdicts := [sentence for x in self.comparisons for sentence in x.conclusion()]:
            flattery = _(
                "The best of many models was probably also lucky. Test it on new examples."
            )
            verdicts += [flattery] * (len(self.comparisons) > 1)
            found[_("Which is better?")] = Table(None, [], verdicts)
        for comparison in self.comparisons:
            found |= comparison.tables()
        own: dict[str, Table | list[str]] = {_("Read with care"): self._care()}
        own |= self._refusals() | self._tables() | self._groups()
        name = f"{quoted(self.model.name)}: " * bool(self.comparisons)
        found |= {name + heading: part for heading, part in own.items()}
        found[_("How the file was read")] = self._how_read()
        return {heading: part for heading, part in found.items() if part}

    def _measured(self, cm: ConfusionMatrix) -> dict[str, Any]:
        """With many classes, a matrix of right and wrong answers stands only for the accuracy."""
        shares = [x for x in REPORTED if METRICS[x].is_share] if self.positive else ["accuracy"]
        values = measured(cm) if self.positive else {"accuracy": cm.accuracy}
        return values | {"intervals": {metric: interval_of(cm, metric) for metric in shares}}

    def _abstention(self) -> dict[str, Any] | None:
        if self.models[0].refused is None:
            return None
        # The share that was answered is the recall of a model that flags what it answers.
        refused, strict = self.models[0].refused, self.models[0].strict.matrix
        cm = replace(self.models[0], is_positive=refused | True, is_flagged=~refused).matrix
        return {
            "answered": cm.tp,
            "refused": cm.fn,
            "share_answered": cm.recall,
            "interval": interval_of(cm, "recall"),
            "refusals_as_wrong": measured(strict)
            if self.positive
            else {"accuracy": strict.accuracy},
        }

    def _refusals(self) -> dict[str, Table]:
        if self.models[0].refused is None:
            return {}
        both = self.model.matrix, self.models[0].strict.matrix
        rows = [[_("Examples"), *(count(cm.total) for cm in both)]]
        metrics = [metric for metric in self.COMPARED if metric in METRICS]
        rows += [[title_of(x), *(number(value_of(cm, x)) for cm in both)] for x in metrics]
        note = _(
            "The model answered a share of {share}. The sections below cover only those examples.",
            share=number(both[0].total / both[1].total),
        )
        return {
            _("Refusals"): Table(["", _("Answered only"), _("Refusals as wrong")], rows, [note])
        }

    def _groups(self) -> dict[str, Table]:
        rows = [
            [shown(name), count(x.matrix.total), *(estimate(x.matrix, m) for m in self.BY_GROUP)]
            for name, x in self.model.by_group.items()
        ]
        notes = [
            _("In brackets is the {percent:g}% interval.", percent=95),
            _("Two groups may really differ although their intervals overlap."),
        ] * (not self.model.matrix.is_weighted)
        head = [_("Group"), _("Examples"), *map(title_of, self.BY_GROUP)]
        return {_("By group"): Table(head, rows, notes)} if rows else {}

    def _how_read(self) -> Table:
        table, used = self.data.table, self.data.columns
        facts = {
            _("Rows counted"): count(len(self.data.y_true)),
            _("File of true labels"): table.columns[-1].file,
            _("Encoding"): table.encoding,
            _("Sheet"): table.sheet and quoted(table.sheet),
        }
        for role, contents in CONTENTS.items():
            names = (name for key, name in used.items() if kind_of(key) == role)
            facts[_("Column of {contents}", contents=_(contents))] = quoted(*names)
        unused = (name for name in table.names if name not in used.values())
        facts[_("Columns not used")] = quoted(*unused, most=5)
        facts[_("Labels")] = quoted(*self.data.labels.values(), most=5)
        facts[_("Positive label")] = self.positive and quoted(self.positive)
        return Table(None, [[title, fact] for title, fact in facts.items() if fact])


def interval_of(cm: ConfusionMatrix, metric: str) -> tuple[float, float]:
    with quietly():
        return NO_INTERVAL if cm.is_weighted else cm.interval(metric, LEVEL)


def estimate(cm: ConfusionMatrix, metric: str) -> str:
    value, is_bare = value_of(cm, metric), cm.is_weighted or metric == "prevalence"
    return number(value) if is_bare else with_interval(value, interval_of(cm, metric))


def span(interval: tuple[float, float]) -> str:
    low, high = interval
    return "" if math.isnan(low) else _("{low} to {high}", low=number(low), high=number(high))


def measured(cm: ConfusionMatrix) -> dict[str, Any]:
    return asdict(cm) | {metric: value_of(cm, metric) for metric in REPORTED}


def _as_html(part: Table | list[str]) -> str:
    if isinstance(part, list):
        look = "border-left: 4px solid #E69F00; margin: 0; padding-left: 1.8em"
        return f'<ul style="{look}">{"".join(f"<li>{as_text(x)}</li>" for x in part)}</ul>'
    # An interval in brackets stands under its value, which keeps the columns narrow.
    rows = [[x.replace(" (", "\n(").replace("（", "\n（") for x in row] for row in part.rows]
    return (replace(part, rows=rows) if part.head else part).html()


def _finite(value: Any) -> Any:
    """JSON has no nan and no infinity."""
    if isinstance(value, dict):
        return {key: _finite(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return list(map(_finite, value))
    if isinstance(value, tuple):  # an interval
        return None if math.isnan(value[0]) else list(value)
    return None if isinstance(value, float) and not math.isfinite(value) else value
