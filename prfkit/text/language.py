"""English sentences in the code, and their translations in a folder for each language."""

import unicodedata
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple


class Language(NamedTuple):
    name: str  # in that language
    locale: str  # of JupyterLab's menus


LANGUAGES = {
    "en": Language("English", "en"),
    "ja": Language("日本語", "ja_JP"),
}
CATALOGUES = Path(__file__).parent
_language = "en"


def set_language(language: str) -> None:
    global _language
    if not isinstance(language, str) or language not in LANGUAGES:
        choices = _(" or ").join(map(repr, LANGUAGES))
        raise ValueError(
            _("There is no language {name!r}. Pass {all}.", name=language, all=choices)
        )
    _language = language


def get_language() -> str:
    return _language


class Phrase(Mapping[str, str]):
    """A sentence whose reader is not known yet, as a mapping from each language to its text.

    An answer key has no catalogue, so it gives its `translations`, in the order of LANGUAGES.
    What has no translation stays English. A value for a {blank} may itself be a Phrase.

    >>> Phrase("Case {n}", n=1)["ja"], Phrase("egg", "卵")["ja"], str(Phrase("egg", "卵"))
    ('ケース1', '卵', 'egg')
    """

    def __init__(self, sentence: str, /, *translations: str, **values: object) -> None:
        self._written, self._values = (sentence, *translations), values

    def __getitem__(self, language: str) -> str:
        return self.filled(language)

    def filled(self, language: str, /, **more: object) -> str:
        written, english = dict(zip(LANGUAGES, self._written, strict=False)), self._written[0]
        sentence = written.get(language) or catalogue(language).get(english, english)
        values = {
            name: value[language] if isinstance(value, Phrase) else value
            for name, value in (self._values | more).items()
        }
        return sentence.format(**values) if values else sentence

    def __iter__(self) -> Iterator[str]:
        return iter(LANGUAGES)

    def __len__(self) -> int:
        return len(LANGUAGES)

    def __hash__(self) -> int:
        return hash(self["en"])

    def __str__(self) -> str:
        return self[_language]

    def __repr__(self) -> str:
        return f"Phrase({self['en']!r})"


def _(sentence: str | Phrase, /, **values: object) -> str:
    """The sentence in the reader's language, with its {blanks} filled in."""
    phrase = Phrase(sentence) if isinstance(sentence, str) else sentence
    return phrase.filled(_language, **values)


def width(text: str) -> int:
    """In narrow letters, of which a Japanese one is two."""
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)


@cache
def catalogue(language: str) -> dict[str, str]:
    import tomllib  # English never needs it

    sentences: dict[str, str] = {}
    for path in sorted((CATALOGUES / language).glob("*.toml")):
        sentences |= tomllib.loads(path.read_text(encoding="utf-8"))
    return sentences
