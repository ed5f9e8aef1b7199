"""A note under the errors that stop a beginner, in the reader's language. An IPython extension."""

import re
import unicodedata
from pathlib import Path
from typing import Any

from ..text import LANGUAGES, Phrase, get_language
from ..text.tables import as_text
from .feedback import LOOKS, note
from .python_slips import python_slip

# What a keyboard or a word processor gives for a sign, beyond what NFKC puts right.
SIGNS = str.maketrans("”“’‘「」、。・×÷−–—ー", '""\'\'"",./*/----')
QUOTED = r"""("[^"]*"|'[^']*'|#.*|[ぁ-ヺ][ぁ-ヺー]*)"""  # and kana, whose ー is no minus


def load_ipython_extension(shell: Any) -> None:
    if _after_cell not in shell.events.callbacks["post_run_cell"]:
        shell.events.register("post_run_cell", _after_cell)


def advice(error: BaseException | None, cell: str) -> tuple[Phrase, list[str]] | None:
    """What to do about the error, and the cell's lines as they should be."""
    if not isinstance(error, SyntaxError | NameError) or isinstance(error, UnboundLocalError):
        return (slip, []) if error and (slip := python_slip(error)) else None
    lines = {line: _narrow(line) for line in cell.splitlines()}
    if isinstance(error, NameError):
        bare = rf"^(\s*(?:guess|answer|chosen\w*)\s*=\s*)({re.escape(error.name or '')})\s*$"
        if not (lines := {x: y for x, y in lines.items() if re.match(bare, y)}):
            text = Phrase(
                "Python does not know the name {name}. It forgets everything when a notebook is "
                "closed or restarted, although your answers are kept. Click this cell, choose "
                "Run ▸ Run All Above Selected Cell, then run this cell again. If that does not "
                "help, check the spelling.",
                name=error.name,
            )
            return text, []
        lines = {typed: re.sub(bare, r'\1"\2"', line) for typed, line in lines.items()}
    wide = "".join(typed for typed in lines if _narrow(typed) != typed)
    if letter := next((x for x in re.sub(QUOTED, "", wide) if _narrow(x) != x), ""):
        text = Phrase(
            "Python cannot read {letter}. Type code in plain half-width characters, like this:",
            letter=_name_of(letter),
        )
    elif isinstance(error, NameError):
        text = Phrase("A letter that answers a question goes in quotes, like this:")
    elif re.search(r"\d\s*%\s*$", error.text or ""):
        return Phrase("Python has no percent sign. Give a fraction: 0.25 for 25%."), []
    elif re.search(r"\d,0\d", error.text or ""):
        return Phrase("In Python a comma splits a number. Write 1050 for 1,050."), []
    else:
        return None
    return text, [line for typed, line in lines.items() if line != typed]


def _narrow(line: str) -> str:
    """The line with its code in ASCII. Text in quotes and comments stay as they are."""
    parts = re.split(QUOTED, line)
    parts[::2] = [unicodedata.normalize("NFKC", code.translate(SIGNS)) for code in parts[::2]]
    return "".join(parts)


def _name_of(letter: str) -> Phrase:
    if letter.isspace():
        return Phrase("a full-width space")
    if letter in "”“’‘「」":
        return Phrase("the full-width or curly quotation mark {letter}", letter=letter)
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
        # Before the first cell has run, only the notebook's folder tells its language.
        folder = Path.cwd().name
        text = found[0][
            folder if folder in LANGUAGES and get_language() == "en" else get_language()
        ]
        code = "\n".join(found[1])
        html = f"<div>{as_text(text)}</div>" + f"<pre><code>{as_text(code)}</code></pre>" * bool(
            code
        )
        plain = f"{text}\n{code}".rstrip()
        publish_display_data({"text/plain": plain, "text/html": note(html, LOOKS["wrong"][1])})
