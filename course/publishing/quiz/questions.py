"""An item in the reader's language, as the XHTML that paper, Moodle and Canvas all start from."""

import base64
import hashlib
import math
import re
from dataclasses import dataclass, field
from typing import Any

from matplotlib import rc_context

from prfkit.exercises import as_shown, bank, inline, matches
from prfkit.text import _, get_language

from ..markup import renderer
from ..sources import Words, said

MARKDOWN = renderer(xhtmlOut=True)
EMBEDDED = re.compile(r'<img (alt="[^"]*")[^>]*base64,([^"]*)">')
DPI = 170  # sharp in print
SCREEN_DPI = 100


@dataclass(frozen=True)
class Answer:
    value: str  # a number or a letter
    reply: str = ""
    tolerance: str = "0"
    option: str = ""  # what the letter stands for

    @property
    def short(self) -> str:
        return self.value if self.option else written(float(self.value), 3)


@dataclass(frozen=True)
class Question:
    id: str
    title: str  # plain text; it may name the idea, so no student sees it
    prompt: str
    figure: str
    solution: str
    hints: list[str]
    right: list[Answer]  # the answer, and then its roundings
    wrong: list[Answer]
    form: str = ""  # how to type a number
    pictures: dict[str, bytes] = field(default_factory=dict)  # by the `src` that names each

    @property
    def options(self) -> list[Answer]:
        """Empty if a number is asked for."""
        return sorted((x for x in self.right + self.wrong if x.option), key=lambda x: x.value)

    def on_screen(self, folder: str) -> str:
        """All that is asked, with its picture in this folder."""
        html = self.prompt + self.figure.replace(' src="', f' src="{folder}/') + self.form
        return html.replace("<table>", '<table border="1" cellpadding="6">')


def question_of(item: dict[str, Any]) -> Question:
    figure, pictures = _figure(item) if "figure" in item else ("", {})
    return Question(
        id=item["id"],
        title=_said(item["title"]),
        prompt=MARKDOWN.render(_said(item["prompt"])),
        figure=figure,
        pictures=pictures,
        solution=_paragraphs(item.get("reveal")),
        hints=[*map(_paragraphs, item.get("hints", []))],
        **(_letters if item["kind"] == "choice" else _numbers)(item),
    )


def _letters(item: dict[str, Any]) -> dict[str, Any]:
    answers = {
        x: Answer(x, _paragraphs(item["replies"][x]), option=MARKDOWN.renderInline(_said(words)))
        for x, words in item["options"].items()
    }
    return {"right": [answers.pop(item["right"])], "wrong": list(answers.values())}


def _numbers(item: dict[str, Any]) -> dict[str, Any]:
    right, within = round(float(item["right"]), 12), item.get("within", 0)
    places = next((n for n in range(3, 12) if matches(round(right, n), right)), 12)
    form = _(
        "Type one number, with no unit. A share is a decimal: 0.25 for 25%. If you round, keep "
        "{n} decimal places.",
        n=places,
    )
    wrong = [
        Answer(written(x), _paragraphs(reply), written(max(within, min(0.00501, abs(x) / 20))))
        for x, reply in item["wrong"]
    ]
    return {"right": accepted(right, within), "wrong": wrong, "form": f"<p><em>{form}</em></p>"}


def accepted(right: float, within: float) -> list[Answer]:
    """What the lessons accept. One tolerance wide enough for 0.86 would let 0.855 pass too.

    >>> [(x.value, x.tolerance) for x in accepted(30 / 35, 0)]
    [('0.857143', '0.0001'), ('0.857', '0'), ('0.86', '0')]
    """
    tolerance = max(within, 0 if right.is_integer() else min(0.0001, abs(right) / 100))
    roundings = {
        written(x)
        for scale in (10**places for places in range(2, 8))
        for x in (math.floor(right * scale) / scale, math.ceil(right * scale) / scale)
        if matches(x, right) and abs(x - right) > 0.99 * tolerance
    }
    return [Answer(written(right), "", written(tolerance)), *map(Answer, sorted(roundings))]


def written(value: float, digits: int = 6) -> str:
    """So many decimals or significant digits, whichever is more, and never an exponent."""
    places = max(digits, digits - 1 - math.floor(math.log10(abs(round(value, 12)) or 1)))
    return f"{round(value, places) + 0.0:.{places}f}".rstrip("0").rstrip(".")


def _figure(item: dict[str, Any]) -> tuple[str, dict[str, bytes]]:
    pictures = {}
    with rc_context({"figure.dpi": DPI}):
        drawn = eval(item["figure"], bank.names_after(item.get("key", "")))
    if hasattr(drawn, "figure") and len(drawn.figure.axes) == 1:
        drawn.figure.set_layout_engine(None)  # quicker, and cropping alone fits one Axes
    html = as_shown(drawn)

    def as_file(image: re.Match[str]) -> str:
        png = base64.b64decode(image[2])
        pictures[name := f"{hashlib.sha256(png).hexdigest()[:16]}.png"] = png
        width = int.from_bytes(png[16:20]) * SCREEN_DPI // DPI  # from the PNG's header
        return f'<img {image[1]} width="{width}" style="max-width: 100%" src="{name}" />'

    return EMBEDDED.sub(as_file, re.sub("<style>.*?</style>", "", html)), pictures


def _said(words: Words) -> str:
    return said(words, get_language())


def _paragraphs(words: Words | None) -> str:
    """A reply is not Markdown: a line is a paragraph, and only bold and code are marked."""
    return "".join(f"<p>{inline(line)}</p>" for line in _said(words).splitlines()) if words else ""
