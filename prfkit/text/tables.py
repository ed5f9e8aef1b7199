"""Labelled tables, as text and HTML."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from .language import _, width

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


def shortened(table: Table, most: int = 30) -> Table:
    more = [["…"] * len(row) for row in table.rows[most : most + 1]]
    return Table(table.head, [*table.rows[:most], *more], table.notes)


def interval_note(level: float) -> str:
    return _("In brackets is the {percent:g}% interval.", percent=100 * float(level))
