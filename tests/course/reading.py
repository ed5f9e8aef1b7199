"""A stored notebook as its reader sees it: the text that is not folded, and how far down it is."""

import base64
import html
import io
import re
from dataclasses import dataclass
from functools import cache

import nbformat
from PIL import Image

from prfkit.text import width

SCREEN = 720  # pixels
LINE, LETTERS_A_LINE, CODE_LINE, MARGIN = 22, 130, 17, 20  # JupyterLab, 1280 pixels wide


@dataclass
class Seen:
    source: str
    is_code: bool
    text: str
    top: int
    bottom: int


@cache
def stored(edition):
    return nbformat.read(edition.path, as_version=4).cells


def unfolded(markup):
    markup = re.sub(r"(?s)<(script|style)\b.*?</\1>", "", markup)
    return re.sub(r"(?s)<details\b.*?<summary\b.*?>(.*?)</summary>.*?</details>", r"\1", markup)


def _prose_height(text):
    return sum(
        LINE * (1 + width(line) // LETTERS_A_LINE) if line else 12 for line in text.split("\n")
    )


def _output(output):
    """Its text, alternative text included, and its height."""
    data = output.get("data", {})
    if "text/html" not in data:
        text = output.get("text") or data["text/plain"]
        return text, CODE_LINE * len(text.split("\n")) + 300 * ("image/png" in data)
    markup = unfolded(data["text/html"])
    pictures = re.findall(r"<img[^>]*?data:image/png;base64,([^\"]+)", markup)
    height = sum(Image.open(io.BytesIO(base64.b64decode(png))).height for png in pictures)
    words = re.sub(
        "<.*?>", " ", re.sub("</(p|tr|div)>|<br>", "\n", markup), flags=re.DOTALL
    ).strip()
    text = " ".join([words, *re.findall(r'alt="(.*?)"', markup), data["text/plain"]])
    return html.unescape(text), height + _prose_height(words)


def seen(edition):
    cells, top = [], 0
    for cell in stored(edition):
        is_code = cell.cell_type == "code"
        text = cell.source if is_code else unfolded(cell.source)
        height = MARGIN + (CODE_LINE * (text.count("\n") + 1) if is_code else _prose_height(text))
        for words, more in map(_output, cell.get("outputs", [])):
            text, height = f"{text}\n{words}", height + more
        cells.append(Seen(cell.source, is_code, text, top, top + height))
        top += height
    return cells


def around_each_question(edition):
    """Each exercise's id, and all the text within a screen of the cell that answers it."""
    cells = seen(edition)
    for cell in cells:
        if cell.is_code and (asked := re.search(r'pk\.check\(\s*"(\d.+?)"', cell.source)):
            near = [
                x for x in cells if x.bottom > cell.top - SCREEN and x.top < cell.bottom + SCREEN
            ]
            yield asked[1], "\n".join(x.text for x in near)


def numbers_in(text):
    """Each number, as written and as a value with the error that its rounding allows."""
    text = re.sub(r'"\d\d\.\w+"|\]\(.*?\)', "", text)  # exercise ids and links
    for found in re.finditer(r"(?<![A-Za-z\d_.])(\d{1,3}(?:,\d{3})+|\d+)(?:\.(\d+))?(%?)", text):
        whole, decimals, percent = found.groups("")
        scale = 100 if percent else 1
        value = float(f"{whole.replace(',', '')}.{decimals}") / scale
        is_rounded = bool(percent) or len(decimals) > 1
        yield found[0], value, is_rounded * 0.5 * 10 ** -len(decimals) / scale + 1e-12
