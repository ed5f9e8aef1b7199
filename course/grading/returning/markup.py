"""A marker's comment as HTML: Markdown, with TeX between dollar signs."""

from collections.abc import Callable
from html import escape
from typing import Any
from xml.etree.ElementTree import tostring

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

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


def _renderer(maths: Callable[[str, dict[str, Any]], str]) -> Callable[[str], str]:
    """HTML stays text, a script is no link, no picture is fetched, and "$5 or $6" is money."""
    markdown = MarkdownIt("js-default", {"breaks": True}).disable("image")
    strict = dict.fromkeys(("allow_labels", "allow_space", "allow_digits"), False)
    return markdown.use(dollarmath_plugin, **strict, double_inline=True, renderer=maths).render


for_page, for_notebook = _renderer(_mathml), _renderer(_tex)
