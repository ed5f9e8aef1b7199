"""Run a reader's answer as its notebook would. This file runs in the browser, under Pyodide."""

import ast
import contextlib
import io
import json
import linecache
import warnings
from collections.abc import Iterator
from functools import cache
from typing import Any

import prfkit as pk
from prfkit.exercises import advice, find
from prfkit.text import LANGUAGES, Phrase, _

MOST_PRINTED = 2000
ABSENT = [
    *("matplotlib", "ipywidgets", "anywidget", "IPython"),
    *("sklearn", "scipy", "pandas", "openpyxl", "pyarrow"),
]


@cache
def variables_after(cells: tuple[str, ...]) -> dict[str, Any]:
    """What the cells above define. Statements that need a library which is not here are skipped."""
    variables: dict[str, Any] = {"__name__": "__main__"}
    for statement in (x for cell in cells for x in ast.parse(cell).body):
        with contextlib.suppress(Exception), _quiet():
            exec(compile(ast.Module([statement], []), "<lesson>", "exec"), variables)
    return variables


def prepare(request: str) -> None:
    """Apart from `answer`, so that the lesson's own work does not count as an endless loop."""
    variables_after(tuple(json.loads(request)["above"]))


def answer(request: str) -> str:
    """JSON in and out: the cells above, the reader's code and what to check; then the reply.

    The reply is in every language, so that a page need not load Python again to show it.
    """
    asked = json.loads(request)
    variables, code = dict(variables_after(tuple(asked["above"]))), asked["code"]
    linecache.cache["<answer>"] = len(code), None, code.splitlines(keepends=True), "<answer>"
    if lacking := _lacking(code, asked["above"]):
        return json.dumps({"status": "error", "said": dict(lacking)})
    status: str
    said, failure, question = {}, None, find(asked["id"])
    assert question
    with _quiet() as printed:
        try:
            exec(compile(code, "<answer>", "exec"), variables)
            given = eval(asked["answer"], variables)
        except (Exception, SystemExit) as error:
            failure = error
    for language in LANGUAGES:
        pk.set_language(language)
        with _quiet() as printed_in_check:
            if failure:
                status, message = "error", _explained(failure, code)
            else:
                status, message = question.reply(given, asked["tries"])
        output = (printed.getvalue() + printed_in_check.getvalue())[:MOST_PRINTED]
        said[language] = f"{message}\n{output}".strip()
    return json.dumps({"status": status, "said": said})


def _lacking(code: str, above: list[str]) -> Phrase | None:
    """Whether it imports a library that is not here, or uses what a cell above took from one."""
    try:
        names = {x.id for x in ast.walk(ast.parse(code)) if isinstance(x, ast.Name)}
    except (SyntaxError, ValueError):  # running it will say why
        return None
    used = [library for _name, library in _imported(code)]
    used += [library for cell in above for name, library in _imported(cell) if name in names]
    for library in (x for x in used if x in ABSENT):
        return Phrase(
            "This page has no {library}, so your code was not judged. Write it with plain Python "
            "and NumPy, or use the notebook.",
            library="scikit-learn" if library == "sklearn" else library,
        )
    return None


def _imported(code: str) -> Iterator[tuple[str, str]]:
    """Each name that it imports, and from which library."""
    for node in ast.walk(ast.parse(code)):
        for alias in node.names if isinstance(node, ast.Import | ast.ImportFrom) else []:
            module = getattr(node, "module", None) or alias.name
            yield alias.asname or alias.name.partition(".")[0], module.partition(".")[0]


def _explained(error: BaseException, code: str) -> str:
    said = f"{type(error).__name__}: {error}".replace("<answer>, ", "")
    match advice(error, code):
        case (text, lines) if lines or isinstance(error, SyntaxError):
            return "\n".join([str(text), *lines])
        case (text, _lines) if not isinstance(error, NameError):  # a page has no Run menu
            return f"{text}\n{said}"
    return _("Python could not run this, so it was not judged. It said:") + f"\n{said}"


@contextlib.contextmanager
def _quiet() -> Any:
    with warnings.catch_warnings(action="ignore"), contextlib.redirect_stdout(io.StringIO()) as out:
        yield out
