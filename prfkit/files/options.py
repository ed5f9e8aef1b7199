"""How a message names an option: as a flag and a keyword, or as a control of the upload."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

from ..text import _

_controls: ContextVar[Mapping[str, str] | None] = ContextVar("controls", default=None)


def option(*keywords: str, value: str | None = None) -> str:
    """One option, or a choice of several, as the reader sets it.

    >>> option("sheet"), option("count", value="")
    ('--sheet (in Python, sheet=)', '--count "" (in Python, count="")')
    """
    either = _(" or ").join
    if (titles := _controls.get()) and titles.keys() >= set(keywords):
        controls = either(_("the '{title}' control", title=titles[word]) for word in keywords)
        if value is None:
            return controls
        return _("{control}, set to {value}", control=controls, value=value or _("(not used)"))
    flags = either("--" + word.replace("_", "-") for word in keywords)
    words = either(f"{word}=" for word in keywords)
    if value is not None:
        flags, words = flags + " " + (value or '""'), f'{words}"{value}"'
    return _("{flags} (in Python, {words})", flags=flags, words=words)


@contextmanager
def speaking_of(controls: Mapping[str, str]) -> Iterator[None]:
    """Within this, messages name these controls, which are given as each keyword's title."""
    token = _controls.set(controls)
    try:
        yield
    finally:
        _controls.reset(token)
