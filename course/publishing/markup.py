"""People's words as HTML: Markdown with TeX between dollar signs, and the templates round it."""

from collections.abc import Callable
from html import escape
from typing import Any
from xml.etree.ElementTree import tostring

from jinja2 import Environment, PackageLoader, StrictUndefined
from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from prfkit.text import _

DOLLAR = "\0"  # stands for one that opens or closes a formula; Markdown never leaves this in a text


def _mathml(tex: str, options: dict[str, Any]) -> str:
    try:
        formula = convert_to_element(tex, display="block" if options["display_mode"] else "inline")
    except Exception:  # the converter's errors share no other class
        return f"<code>{escape(tex)}</code>"
    for element in formula.iter():
        element.attrib.pop("href", None)
    # The converter's own writer would let the markup in a \text{} through.
    return tostring(formula, encoding="unicode").replace("&amp;#x", "&#x")


def _tex(tex: str, options: dict[str, Any]) -> str:
    """Jupyter removes MathML from a cell, and typesets this itself."""
    fence = DOLLAR * (2 if options["display_mode"] else 1)
    return fence + " ".join(tex.replace("<", r"\lt ").replace(">", r"\gt ").split()) + fence


def renderer(maths: Callable[..., str] = _mathml, **options: bool) -> MarkdownIt:
    """HTML stays text, a script is no link, no picture is fetched, and "$5 or $6" is money."""
    markdown = MarkdownIt("js-default", options).disable("image")
    strict = dict.fromkeys(("allow_labels", "allow_space", "allow_digits"), False)
    return markdown.use(dollarmath_plugin, **strict, double_inline=True, renderer=maths)


for_page, for_notebook = (renderer(x, breaks=True).render for x in (_mathml, _tex))  # a comment


def templates_of(package: str) -> Environment:
    templates = Environment(
        loader=PackageLoader(package),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals["_"] = _
    return templates
