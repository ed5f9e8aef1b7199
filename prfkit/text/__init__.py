"""The language, the catalogue, and how numbers, tables and files are written."""

from .language import LANGUAGES, Phrase, _, get_language, set_language, width

__all__ = ["LANGUAGES", "Phrase", "_", "get_language", "set_language", "width"]
