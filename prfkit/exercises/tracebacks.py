"""A note under the errors that stop a beginner, in the reader's language. An IPython extension."""

import re
from pathlib import Path
from typing import Any

from ..text import LANGUAGES, Phrase, get_language
from ..text.tables import as_text
from .calling import python_slip
from .feedback import LOOKS, note
from .retyping import QUOTED, narrow, retyped, would_run

# A pattern in Python's error, one in the line that it points at, and the advice.
UNREADABLE = [
    ("expected ':'", "", Phrase("A line that starts with def, if, else or for ends with a colon.")),
    (
        "indent|'return' outside",
        "",
        Phrase(
            "The indentation is wrong. Lines under “def”, “if” or “for” start with four more "
            "spaces, the same number on each line. Other lines start at the left edge."
        ),
    ),
    ("", r"\d\s*[%％]", Phrase("Python has no percent sign. Give a fraction: 0.25 for 25%.")),
    (
        "",
        r"\d[,、，]\d+\s*$",
        Phrase("In Python a comma splits a number. Write 1050 for 1,050, and 2.5 for 2,5."),
    ),
    (
        "",
        r"^\s*\w+\s*=\s*[^\W\d]*\s*[\d.]+\s*[^\W\d]+\s*$",
        Phrase("Write the number alone, in digits, with no unit or word beside it."),
    ),
]


def load_ipython_extension(shell: Any) -> None:
    if _after_cell not in shell.events.callbacks["post_run_cell"]:
        shell.events.register("post_run_cell", _after_cell)


def advice(error: BaseException | None, cell: str) -> tuple[Phrase, list[str]] | None:
    """What to do about the error, and the cell's lines as they should be."""
    if not isinstance(error, SyntaxError | NameError) or isinstance(error, UnboundLocalError):
        return (slip, []) if error and (slip := python_slip(error)) else None
    typed, fixed = cell.splitlines(), [*map(retyped, cell.splitlines())]
    if isinstance(error, NameError):
        bare = r"^(\s*(?:guess|answer|chosen\w*)\s*=\s*)([a-zA-Z])\s*$"
        if any(re.match(bare, line) for line in fixed) and len(str(error.name)) == 1:
            fixed = [re.sub(bare, r'\1"\2"', line) for line in fixed]
        elif not str(error.name).isascii() and str(error.name) in "".join(fixed):
            text = Phrase(
                "Python cannot read {name}. Write a number in digits, such as 8, and a letter in "
                'quotes, such as "a".',
                name=error.name,
            )
            return text, []  # no lesson defines such a name, so no restart has lost it
        elif str(error.name) in "".join(fixed):
            text = Phrase(
                "Python does not know the name {name}. It forgets everything when a notebook is "
                "closed or restarted, although your answers are kept. Click this cell, choose "
                "Run ▸ Run All Above Selected Cell, then run this cell again. If the note comes "
                "back, check the spelling, and scroll up for a cell with an error: fix it, or "
                "put its ... back.",
                name=error.name,
            )
            return text, []
    changed = {old: new for old, new in zip(typed, fixed, strict=True) if old != new}
    wide = next((x for x in re.sub(QUOTED, "", "\n".join(changed)) if narrow(x) != x), "")
    if changed and would_run("\n".join(fixed)):
        if wide:
            text = Phrase(
                "Python cannot read {letter}. Type code in plain half-width characters, like this:",
                letter=_name_of(wide),
            )
        elif any(line.endswith('"') for line in changed.values()):
            text = Phrase("A letter that answers a question goes in quotes, like this:")
        else:
            text = Phrase("Python reads no units, percent signs or commas in a number. Write:")
        return text, [*changed.values()]
    for words, pattern, text in UNREADABLE:
        if re.search(words, str(error)) and re.search(pattern, getattr(error, "text", "") or ""):
            return text, []
    if wide := wide or "".join(re.findall("invalid character '(.)'", str(error))):
        return Phrase("Python cannot read {letter}.", letter=_name_of(wide)), []
    if _language() != "en":  # in English, Python's own words say as much
        return Phrase("Python cannot read this line. Check its brackets, quotes and signs."), []
    return None


def _language() -> str:
    """Before the first cell has run, only the notebook's folder tells its language."""
    folder = Path.cwd().name
    return folder if folder in LANGUAGES and get_language() == "en" else get_language()


def _name_of(letter: str) -> Phrase:
    if letter.isspace():
        return Phrase("a full-width space")
    if letter in "”“’‘「」":
        return Phrase("the full-width or curly quotation mark {letter}", letter=letter)
    if not "！" <= letter <= "～" and letter not in "、。・ー":
        return Phrase("the sign {letter}", letter=letter)
    if letter.isdigit():
        return Phrase("the full-width digit {letter}", letter=letter)
    if letter.isalpha() and letter != "ー":
        return Phrase("the full-width letter {letter}", letter=letter)
    return Phrase("the full-width sign {letter}", letter=letter)


def _after_cell(result: Any) -> None:
    from IPython.display import publish_display_data

    if not result or result.success:
        return
    if found := advice(result.error_before_exec or result.error_in_exec, result.info.raw_cell):
        text = found[0][_language()]
        code = "\n".join(found[1])
        html = f"<div>{as_text(text)}</div>" + f"<pre><code>{as_text(code)}</code></pre>" * bool(
            code
        )
        plain = f"{text}\n{code}".rstrip()
        publish_display_data({"text/plain": plain, "text/html": note(html, LOOKS["wrong"][1])})
