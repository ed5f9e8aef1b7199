"""Run a reader's answer as its notebook would. This file runs in the browser, under Pyodide."""

import ast
import contextlib
import io
import json
import linecache
import warnings
from functools import cache
from typing import Any

import prfkit as pk
from prfkit.exercises import advice, wrong_tries
from prfkit.text import LANGUAGES, _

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
    said, failure = {}, None
    with _quiet() as printed:
        try:
            exec(compile(code, "<answer>", "exec"), variables)
            given = eval(asked["answer"], variables)
        except (Exception, SystemExit) as error:
            failure = error
    for language in LANGUAGES:
        pk.set_language(language)
        wrong_tries[asked["id"]] = asked["tries"]
        with _quiet() as printed_in_check:
            if failure:
                status, message = "error", _explained(failure, code)
            else:
                feedback = pk.check(asked["id"], given)
                status, message = feedback.status, feedback.message
        output = (printed.getvalue() + printed_in_check.getvalue())[:MOST_PRINTED]
        said[language] = f"{message}\n{output}".strip()
    return json.dumps({"status": status, "said": said})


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
