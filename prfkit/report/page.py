"""A report as HTML that needs no other file."""

import base64
import io
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from html import escape

from matplotlib.figure import Figure

from .. import plots
from ..text import _, get_language
from ..text.tables import Table, as_text
from .findings import Findings

STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #222; background: #fff;
       max-width: 46em; margin: 2em auto; padding: 0 1em; overflow-wrap: break-word }
h2 { font-size: 1.6em } h3 { margin: 1.8em 0 0.4em; break-after: avoid }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; break-inside: avoid }
th, td { padding: 0.25em 0.7em; border-bottom: 1px solid #ddd; text-align: right }
th[scope=row] { text-align: left; font-weight: normal }
"""


def body(found: Findings, title: str, cautions: Sequence[str], tables: Mapping[str, Table]) -> str:
    parts = [f"<h2>{as_text(title)}</h2>"]
    if cautions:
        items = "".join(f"<li>{as_text(caution)}</li>" for caution in cautions)
        parts.append(_section(_("Read with care"), f"<ul>{items}</ul>"))
    parts += [_section(heading, table.html()) for heading, table in tables.items()]
    parts.insert(-1, _section(_("Figures"), _figures(found)))
    return "<div>\n" + "\n".join(parts) + "\n</div>"


def whole(title: str, content: str) -> str:
    return (
        f'<!DOCTYPE html>\n<html lang="{get_language()}">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n<style>{STYLE}</style>\n</head>\n"
        f"<body>\n{content}\n</body>\n</html>\n"
    )


def _section(heading: str, content: str) -> str:
    return f'<h3>{as_text(heading)}</h3>\n<div style="overflow-x: auto">{content}</div>'


def _figures(found: Findings) -> str:
    pictures = [picture(partial(plots.matrix, found.matrix), _("Confusion matrix"), 3.9, 2.7)]
    if found.curve and 0 < found.matrix.prevalence < 1:
        for plot, description in [
            (plots.roc_curve, _("ROC curve")),
            (plots.pr_curve, _("Precision–recall curve")),
            (plots.tradeoff, _("Precision and recall at every threshold")),
        ]:
            pictures.append(picture(partial(plot, found.curve, found.threshold), description))
    return "\n".join(pictures)


def picture(
    draw: Callable[..., object], description: str, width: float = 6.4, height: float = 3.5
) -> str:
    figure, png = Figure(figsize=(width, height), layout="constrained"), io.BytesIO()
    draw(ax=figure.add_subplot())
    figure.savefig(png, format="png", dpi=150, facecolor="white", metadata={"Software": None})
    source = "data:image/png;base64," + base64.b64encode(png.getvalue()).decode()
    return (
        f'<p><img src="{source}" alt="{escape(description)}" '
        f'width="{round(width * 90)}" style="max-width: 100%"></p>'
    )
