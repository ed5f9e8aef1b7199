"""A lesson as slides. docs/editing.md gives the rule."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

import nbformat
from nbformat import NotebookNode

from .. import build
from ..editions import Edition
from ..items import Item
from ..site import markup
from ..sources import Text, said
from . import lines
from .slide import Slide, of_code, of_question

ASKING = ("question", "task")


@dataclass
class Piece:
    """A paragraph, a table, a cell or a question. All of it is in some slide's notes."""

    heading: str
    origin: str
    text: str = ""
    slides: list[Slide] = field(default_factory=list)
    speaks_on: Slide | None = None  # the slide that took its line from this paragraph
    is_spoken_for: bool = False  # by a passage for the slides

    @property
    def is_free(self) -> bool:
        is_prose = self.text and not self.text.startswith((*lines.SHOWN, "<"))
        is_taken = self.slides or self.speaks_on or self.is_spoken_for
        return bool(is_prose and not is_taken and not lines.LISTED.match(self.text))


def slides_of(edition: Edition) -> list[Slide]:
    """In the current language, which must be the edition's."""
    if not build.is_current(edition):
        raise ValueError(f"{edition.path.name} is out of date: run `make notebooks` first.")
    pieces = _pieces(edition)
    _leave_steps_to_speaker(pieces)
    _caption(pieces)
    _set_scenes(pieces)
    _state_key_sentences(pieces)
    _annotate(pieces)
    for piece in pieces:
        for slide in piece.slides:
            slide.heading = slide.heading or piece.heading
            slide.origin = slide.origin or piece.origin
    return [slide for piece in pieces for slide in piece.slides]


def _pieces(edition: Edition) -> list[Piece]:
    notebook = nbformat.read(edition.path, as_version=4)
    stored = (cell.outputs for cell in notebook.cells if cell.cell_type == "code")
    language, heading = edition.language, edition.title
    pieces: list[Piece] = []
    latest = [Piece(heading, "")]  # what a passage for the slides would speak for
    for part in edition.lesson.flow:
        text = part.shown if isinstance(part, Item) else part
        code = [x for x in text.cells(language, solved=False) if x.cell_type == "code"]
        for cell in code:
            cell.outputs = next(stored)
        if isinstance(part, Item):
            own = [words for who, words, _ in _passages(text, language) if who == "slide"]
            slides = of_question(part, code, "\n\n".join(own))
            pieces += (latest := [Piece(heading, part.id, slides=slides)])
            continue
        for who, words, origin in _passages(text, language):
            if who == "code":
                pieces += (latest := [_of_cell(code.pop(0), heading, pieces)])
            elif who == "slide":
                pieces += _speak_for(latest, words, origin)
            elif who is None:
                latest = [] if pieces else [Piece(heading, "", slides=[Slide("title")])]
                for block in lines.blocks(words):
                    if block.startswith("#"):
                        heading = block.lstrip("# ")
                    else:
                        latest.append(_of_block(block, heading, origin))
                pieces += latest
                latest = latest or [Piece(heading, origin)]
    return pieces


def _passages(text: Text, language: str) -> Iterator[tuple[str | None, str, str]]:
    """Whom each is for, or "code"; its words; and the same in the source's first language."""
    for block in text.blocks:
        if block.cell_type == "code":
            yield "code", "", ""
            continue
        for audience, words in text.passages(block.source):
            yield audience, said(words, language), said(words, "en")


def _of_cell(cell: NotebookNode, heading: str, above: list[Piece]) -> Piece:
    hidden = "".join(x.text for x in above if not any("highlight" in y.exhibit for y in x.slides))
    slide = of_code(cell, unseen={*re.findall(r"(?m)^def (\w+)", hidden)})
    return Piece(heading, cell.source, f"```python\n{cell.source}\n```", [slide] if slide else [])


def _of_block(block: str, heading: str, origin: str) -> Piece:
    if block.startswith(lines.SHOWN):
        return Piece(heading, origin, slides=[Slide("text", exhibit=markup.prose(block))])
    pages = lines.pages(block) if lines.LISTED.match(block) else []
    return Piece(heading, origin, block, [Slide("words", line=x) for x in pages])


def _speak_for(above: list[Piece], passage: str, origin: str) -> list[Piece]:
    """Its paragraphs are the lines of what is shown above. Any others are slides of their own."""
    for piece in above:
        piece.is_spoken_for = True
        piece.slides = [x for x in piece.slides if x.kind != "words"]
    waiting = [x for piece in above for x in piece.slides if x.kind not in ("scene", *ASKING)]
    heading, more = "", []
    english = iter(lines.blocks(origin))
    for block in lines.blocks(passage):
        origin = next(english, "")
        if block.startswith("#"):
            heading = block.lstrip("# ")
        elif waiting:
            slide = waiting.pop(0)
            slide.line, slide.heading = block, heading or slide.heading
        else:
            slide = Slide("words", line=block)
            more.append(Piece(heading or above[0].heading, origin, slides=[slide]))
    return more


def _leave_steps_to_speaker(pieces: list[Piece]) -> None:
    """Numbered steps above an explorer are of use only while it is on the screen."""
    for before, piece in pairwise(pieces):
        if before.text.startswith("1. ") and [x.kind for x in piece.slides] == ["explorer"]:
            before.slides, before.speaks_on = [], piece.slides[0]
            before.is_spoken_for = True


def _caption(pieces: list[Piece]) -> None:
    """A picture takes its line from the paragraph below it, and all else from the one above."""
    shown = [(n, x) for n, piece in enumerate(pieces) for x in piece.slides if x.kind != "answer"]
    for choice in 1, -1:  # each slide's first choice, before any slide's second
        for place, slide in shown:
            step = choice if slide.kind in ("picture", "title") else -choice
            for piece in pieces[max(0, place + step) : place + step + 1]:
                if piece.is_free and piece.heading == pieces[place].heading and not slide.line:
                    from_end = step < 0 and slide.kind != "explorer"
                    slide.line, piece.speaks_on = lines.gist(piece.text, from_end=from_end), slide


def _set_scenes(pieces: list[Piece]) -> None:
    """The paragraph that leads up to a question is needed to answer it."""
    seen = [x for x in pieces if x.slides or not x.text.startswith("```")]
    stated = "".join(slide.line for piece in pieces for slide in piece.slides)
    for before, piece in pairwise(seen):
        if any(f"**{x}**" in stated for x in lines.BOLD.findall(before.text)):
            continue  # it only repeats the slide above
        is_asked = any(x.kind in ASKING for x in piece.slides)
        if is_asked and before.is_free and before.heading == piece.heading:
            line = lines.gist(before.text, from_end=True, room=lines.FULL)
            before.slides.append(Slide("words", line=line))


def _state_key_sentences(pieces: list[Piece]) -> None:
    """What is bold and on no slide yet gets its own. So does a section of prose alone."""
    stated = "".join(slide.line for piece in pieces for slide in piece.slides)
    for piece in pieces:
        if piece.is_spoken_for or not (piece.is_free or piece.speaks_on):
            continue
        every = lines.sentences(piece.text)
        for place, sentence in enumerate(every):
            if any(f"**{x}**" not in stated for x in lines.BOLD.findall(sentence)):
                start = place - (place > 0 and every[place - 1].strip() not in stated)
                piece.slides.append(Slide("words", line=lines.gist("".join(every[start:]))))
                if sentence.strip() not in piece.slides[-1].line:
                    piece.slides[-1].line = sentence
                stated += piece.slides[-1].line
        if all(x.is_free for x in pieces if x.heading == piece.heading):
            piece.slides.append(Slide("words", line=lines.gist(piece.text)))


def _annotate(pieces: list[Piece]) -> None:
    """Prose goes to the notes of the nearest slide in its section, the earlier of two."""
    for place, piece in enumerate(pieces):
        _far, _gap, nearest = min(
            (other.heading != piece.heading, abs(n - place), n)
            for n, other in enumerate(pieces)
            if other.slides
        )
        slides = pieces[nearest].slides
        if piece.text and not re.search(r"pk\.set_language\(", piece.text):
            near = piece.speaks_on or slides[-1 if nearest < place else 0]
            for slide in piece.slides or [near]:
                slide.notes.append(piece.text)
