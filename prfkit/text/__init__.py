"""The language, the catalogue, tables and worked formulas."""

from .language import LANGUAGES, Phrase, _, get_language, set_language, width

__all__ = ["LANGUAGES", "Phrase", "_", "get_language", "set_language", "width"]
