"""One slide, and those that a question or a cell of code makes."""

import re
from dataclasses import dataclass, field

from markupsafe import Markup
from nbformat import NotebookNode

from prfkit.text import _, get_language

from ..items import OPTION, Item
from ..site import cells, markup
from ..site.lesson import BLANK, WIDGET
from ..site.questions import Question
from ..sources import said
from . import lines

LONGEST_CODE = 9  # lines; more could not be read from the back, and goes to the notes
WIDEST_CODE = 72  # letters; more would shrink the printed result along with it
LABEL = re.compile(r"^\*\*.+?\*\*[。\s]*")  # such as **Guess first.**, which the heading says


@dataclass
class Slide:
    """templates/deck.html draws it. Its words are Markdown."""

    kind: str  # title, words, picture, explorer, text (set in type), scene, task, question, answer
    heading: str = ""
    line: str = ""
    exhibit: Markup = field(default_factory=Markup)
    options: dict[str, Markup] = field(default_factory=dict)
    verdict: Markup = field(default_factory=Markup)
    notes: list[str] = field(default_factory=list)
    origin: str = ""  # a question's id, or the code or English that it was made from


def of_code(cell: NotebookNode, unseen: set[str]) -> Slide | None:
    """Its code is shown too if that is short, and uses none of the `unseen` functions."""
    if not cell.outputs or WIDGET.search(cell.source):
        return None
    shown = Markup().join(map(markup.output, cell.outputs))
    kind = "explorer" if "<script" in shown else "picture" if "<img" in shown else "text"
    fits = _is_short(cell.source) and (cell.source + shown).count("\n") < 2 * LONGEST_CODE
    is_narrow = max(map(len, cell.source.split("\n"))) <= WIDEST_CODE
    is_clear = not unseen & {*re.findall(r"(?<![.\w])\w+", cell.source)}
    if kind == "text" and "<pre" in shown and fits and is_narrow and is_clear:
        shown = markup.code(cell.source) + shown
    return Slide(kind, exhibit=shown)


def of_question(item: Item, shown: list[NotebookNode], line: str) -> list[Slide]:
    """The question, then its answer. `line` stands for the prompt's words, if there is one.

    One that needs a computer is no poll, but an example for the speaker to work.
    """
    *above, own = (cell for cell in shown if cell.cell_type == "code")
    *outputs, reply = own.outputs
    question = Question(item.id, item.data, reply.data["text/html"])
    title, prompt = question.words("title"), lines.blocks(question.words("prompt"))
    title = _("Worked example: {title}", title=title) if item.needs_computer else title
    words = [x for x in prompt if not x.startswith(lines.SHOWN)]
    code = BLANK.sub("", cells.around_check(own.source)[0]).strip()
    exhibits = [markup.prose(x) for x in prompt if x not in words]
    exhibits += [x.exhibit if (x := of_code(c, set())) else markup.code(c.source) for c in above]
    exhibits += [markup.code(code)] if code and _is_short(code) else []
    exhibits += map(markup.output, outputs)
    if item.data["kind"] == "function":  # the rest is advice on Python
        words = [lines.gist(x) for x in words[:1]]
    scenes = []  # a long prompt's opening paragraphs
    while not line and words[1:] and lines.width("".join(words)) > lines.FULL:
        opening = LABEL.sub("", words.pop(0))
        cut = lines.gist(opening, room=lines.FULL)
        scenes.append(Slide("scene", title, cut, notes=[opening], origin=item.id))
    hints = [_("Hint: {hint}", hint=said(x, get_language())) for x in item.data.get("hints", [])]
    asking = Slide(
        "task" if item.needs_computer else "question",
        title,
        line or LABEL.sub("", "\n\n".join(words)),
        Markup().join(exhibits),
        question.options,
        notes=[OPTION.sub("", question.words("prompt")), *hints],
        origin=item.id,
    )
    return [*scenes, asking, _answer(question, title)]


def _answer(question: Question, title: str) -> Slide:
    """From the fold that the notebook stored: the answer, a picture, and the reveal's words."""
    data, reveal = question.data, question.words("reveal").split("\n")
    fold = re.sub(r"(?s)^.*?</summary>|</details>$", "", question.fold)
    fold = re.sub(r'(?s)<p style="margin[^>]*>.*?</p>', "", fold)
    found = re.match(r"(?s)<p>[^<]*<strong>(.*?)</strong></p>", fold)
    verdict, exhibit = (Markup(found[1]), fold[found.end() :]) if found else (Markup(), fold)
    verdict = verdict.replace(" = ", "\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}")
    if data["kind"] == "choice":
        verdict = Markup("<b>{}</b> {}").format(data["right"], question.options[data["right"]])
    replies = [
        f"**{letter}**: {said(words, get_language())}"
        for letter, words in data.get("replies", {}).items()
        if words
    ]
    key = next((x for x in reveal if lines.BOLD.search(x)), reveal[0])
    room = lines.ROOM if exhibit else lines.ROOM * 3 // 2
    return Slide(
        "answer",
        title,
        key and lines.gist(key, room=room),
        Markup(exhibit),
        verdict=verdict,
        notes=[*reveal, *replies],
        origin=question.id,
    )


def _is_short(code: str) -> bool:
    return code.count("\n") < LONGEST_CODE
