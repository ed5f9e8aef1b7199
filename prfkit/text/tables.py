"""Labelled tables, as text and HTML."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ..counts import CELLS, Counts, value_of
from ..inputs import metric_names
from .formulas import Explanation
from .language import _, width
from .names import cells_of, count, headings_of, number, title_of

# In a lesson, each row's heading then takes a line of its own, above its numbers.
ON_A_PHONE = (
    "<style>@media (width < 32rem) { :is(.jp-OutputArea, .output) table.prfkit-wide { "
    "display: grid; grid-template-columns: repeat(var(--n), auto); width: 100%; "
    ":is(thead, tbody, tr) { display: contents } "
    ":is(th, td) { padding: 0.2em; font-size: 12px; align-content: end } "
    "tr > :first-child { grid-column: 1 / -1; border: 0; text-align: start } } }</style>"
)


def as_text(value: object) -> str:
    """HTML that shows `value` letter for letter, even in a page that typesets $…$."""
    from html import escape

    return re.sub(r"[$\\]", r"<span>\g<0></span>", escape(str(value)))


@dataclass(frozen=True, repr=False)
class Table:
    """Rows of text. The first row, unless it is None, and the first column are headings."""

    head: Sequence[str] | None
    rows: Sequence[Sequence[str]]
    notes: Sequence[str] = ()

    def html(self) -> str:
        head = "".join(f'<th scope="col">{as_text(cell)}</th>' for cell in self.head or ())
        body = "".join(
            f'<tr><th scope="row">{as_text(first)}</th>'
            + "".join(f"<td>{as_text(cell)}</td>" for cell in rest)
            + "</tr>"
            for first, *rest in self.rows
        )
        head = f"<thead><tr>{head}</tr></thead>" if head else ""
        notes = "".join(f"<p>{as_text(note)}</p>" for note in self.notes)
        start = '<table style="font-size: 1em">'
        if (columns := len(self.head or ()) - 1) >= 5:
            start = (
                f'{ON_A_PHONE}<table class="prfkit-wide" style="font-size: 1em; --n: {columns}">'
            )
        return f"{start}{head}<tbody>{body}</tbody></table>{notes}"

    def __str__(self) -> str:
        rows = [self.head, *self.rows] if self.head else self.rows
        widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
        lines = [
            "  ".join(c + " " * (w - width(c)) for c, w in zip(row, widths, strict=True)).rstrip()
            for row in rows
        ]
        return "\n".join([*lines, *self.notes])

    def __repr__(self) -> str:
        return f"<Table of {len(self.rows)} rows>"

    def _repr_mimebundle_(self, **_options: Any) -> dict[str, str]:
        return {"text/plain": str(self), "text/html": self.html()}


class ShownAsTable:
    """A result that `print` and a notebook both show as its table."""

    def _shown(self: Any) -> Table:
        table: Table = self.table()
        return table

    def __str__(self) -> str:
        return str(self._shown())

    def _repr_html_(self) -> str:
        return self._shown().html()


def interval_note(level: float) -> str:
    return _("In brackets is the {percent:g}% interval.", percent=100 * float(level))


def matrix_table(cm: Counts[float], layout: str = "tn-first") -> Table:
    down, across = headings_of(layout)
    return Table(
        ["", *across],
        [
            [heading, *(f"{cell.upper()} = {count(getattr(cm, cell))}" for cell in row)]
            for heading, row in zip(down, cells_of(layout), strict=True)
        ],
    )


def classes_table(labels: Sequence[object], counts: Sequence[Sequence[float]]) -> Table:
    """A multiclass matrix, or the corner of one that is too large to read."""
    shown = labels[:30]
    rows = [
        [_("Actually {label}", label=label), *map(count, row[: len(shown)])]
        for label, row in zip(shown, counts, strict=False)
    ]
    note = _(
        "These are {shown} of {all} classes. to_array() has them all.",
        shown=len(shown),
        all=len(labels),
    )
    head = ["", *(_("Predicted {label}", label=label) for label in shown)]
    return Table(head, rows, [note] if len(shown) < len(labels) else [])


def metrics_table(
    matrices: Mapping[Any, Counts[float]], metrics: Iterable[str], corner: str = ""
) -> Table:
    """A row of counts and metrics for each matrix, and a note for each undefined value."""
    metrics = metric_names(metrics)
    rows, notes = [], []
    for name, cm in matrices.items():
        values = {metric: value_of(cm, metric) for metric in metrics}
        counts = [count(getattr(cm, cell)) for cell in CELLS]
        rows.append([str(name), *counts, *map(number, values.values())])
        notes += [
            f"{name}: {Explanation(cm, metric).reason()}"
            for metric, value in values.items()
            if math.isnan(value)
        ]
    return Table([corner, *map(str.upper, CELLS), *map(title_of, metrics)], rows, notes)
