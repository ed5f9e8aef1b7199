"""The terms of docs/glossary.md, in the page's language."""

import re
from dataclasses import dataclass
from pathlib import Path

from prfkit.text import LANGUAGES, get_language

from ..syllabus import is_stock
from .lesson import Chapter

GLOSSARY = Path(__file__).parents[3] / "docs" / "glossary.md"
# A line for each language: - **name** (reading): meaning
LINE = re.compile(r"(?m)^[- ] \*\*(.+?)\*\*(?:（(.+?)）)?[:：] ?(.+?)\\?$")


@dataclass(frozen=True, order=True)
class Term:
    reading: str
    id: str
    name: str
    others: str  # its name in the other languages
    meaning: str
    lesson: str
    link: str  # to where it is taught

    @property
    def first_name(self) -> str:
        return self.spellings[0]

    @property
    def spellings(self) -> list[str]:
        """Each way to look it up, the course's own first."""
        return _names_in(f"{self.name},{self.others},{self.reading}")


def _names_in(text: str) -> list[str]:
    return [x.strip() for x in re.split("[,、()（）·]", text) if x.strip()]


def terms_of(chapters: list[Chapter]) -> list[Term]:
    """Lesson by lesson, the chief ones first. `sorted` gives the language's own order."""
    _head, *parts = re.split(r"(?m)^## \D*(\d\d).*", GLOSSARY.read_text(encoding="utf-8"))
    by_number, terms = {x.number: x for x in chapters if is_stock(x.edition.source)}, []
    for number, text in zip(parts[::2], parts[1::2], strict=True):
        for entry in re.split(r"\n(?=- )", text.strip()) if number in by_number else []:
            lines = dict(zip(LANGUAGES, LINE.findall(entry), strict=True))
            anchor = re.sub(r"\W+", "-", re.split("[,(]", lines["en"][0])[0].strip().lower())
            name, reading, meaning = lines.pop(get_language())
            others = " · ".join(line[0] for line in lines.values())
            link = _where_taught(name, by_number[number])
            reading = (reading or name).casefold()
            terms.append(Term(reading, anchor, name, others, meaning, number, link))
    return terms


def _where_taught(term: str, chapter: Chapter) -> str:
    """The first section that sets one of its names in bold, or else the first that uses one."""
    names = "|".join(map(re.escape, _names_in(term)))
    _opening, *sections = chapter.sections(with_answers=True)
    for pattern in f"<strong>({names})s?</strong>", f"<strong>[^<]*({names})", names:
        for name, heading, html in sections:
            if re.search(pattern, f"<strong>{heading}</strong>{html}", re.IGNORECASE):
                return f"{chapter.link}#{name}"
    return chapter.link
