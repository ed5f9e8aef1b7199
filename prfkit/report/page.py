"""A report as HTML that needs no other file."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from html import escape

from matplotlib.figure import Figure

from ..plots.picture import as_html
from ..plots.style import settings
from ..text import _, get_language
from ..text.tables import Table, as_text
from .charts import Chart

DPI = 150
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


def body(title: str, sections: Mapping[str, Table | list[str]], charts: Sequence[Chart]) -> str:
    parts = [f"<h2>{as_text(title)}</h2>"]
    for heading, part in sections.items():
        parts.append(_section(heading, _table(part) if isinstance(part, Table) else _list(part)))
    if charts:
        parts.insert(-1, _section(_("Figures"), "\n".join(map(picture, charts))))
    return "<div>\n" + "\n".join(parts) + "\n</div>"


def whole(title: str, content: str) -> str:
    return (
        f'<!DOCTYPE html>\n<html lang="{get_language()}">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n<style>{STYLE}</style>\n</head>\n"
        f"<body>\n{content}\n</body>\n</html>\n"
    )


def picture(chart: Chart) -> str:
    ax = Figure(figsize=chart.size, dpi=DPI, layout="constrained").add_subplot()
    chart.draw(ax=ax)
    with settings():
        ax.set_title(ax.get_title() or chart.title)
    kind, width = "small" if chart.size[0] < 6.5 else "large", round(chart.size[0] * 90)
    return f'<p class="{kind}" style="max-width: {width}px">{as_html(ax)}</p>'


def _list(warnings: list[str]) -> str:
    items = "".join(f"<li>{as_text(warning)}</li>" for warning in warnings)
    look = "border-left: 4px solid #E69F00; margin: 0; padding-left: 1.8em"
    return f'<ul style="{look}">{items}</ul>'


def _table(table: Table) -> str:
    """An interval in brackets stands under its value, which keeps the columns narrow."""
    rows = [
        [first, *(cell.replace(" (", "\n(").replace("（", "\n（") for cell in rest)]
        for first, *rest in table.rows
    ]
    return (replace(table, rows=rows) if table.head else table).html()


def _section(heading: str, content: str) -> str:
    scrolling = f'<div style="overflow-x: auto">{content}</div>'
    return f'<section style="margin-top: 1.4em"><h3>{as_text(heading)}</h3>\n{scrolling}</section>'
