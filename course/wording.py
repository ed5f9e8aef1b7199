"""The names under which instructors' copies of the answer keys import `Phrase`."""

from prfkit.text import Phrase

Text = text = both = Phrase


def translate(sentence: str, language: str, /, **values: object) -> str:
    return Phrase(sentence, **values)[language]
