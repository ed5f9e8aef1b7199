"""A kernel hands over values and what functions return, and the grader judges them by the key.

What comes back is plain JSON that a student could have written, so it holds answers, not points.
"""

import json
import pickle
import sys
import threading
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import cloudpickle
import numpy as np

from prfkit.exercises import Outcome, call, failing_line, numbers_in

from ...questions import Answer, Function, Marks, Question

ANSWERS_TYPE = "application/vnd.prfkit.answers+json"
MOST_ITEMS, MOST_TEXT = 10_000, 1000  # of one value; no answer comes near either
_judging = threading.Lock()  # calling a key's function redirects the whole process's output


def request(question: Question, student_id: str) -> str:
    """The code that asks a kernel for what this question needs."""
    if isinstance(question, Function):
        names, parts = question.names, [(x.inputs, x.stands_alone) for x in question.parts]
    else:
        names, parts = sorted({*_names(question.answers(student_id))}), []
    asked = cloudpickle.dumps((names, parts))  # an input may be of a type that the key defines
    return f"from {__name__} import Answers as _Answers\n_Answers({asked!r})"


def _names(answers: Mapping[str, Answer]) -> Iterator[str]:
    for name, answer in answers.items():
        yield name
        for route in answer.follows:
            yield from _names(route.earlier)


class Answers:
    """The kernel's reply to a `request`."""

    def __init__(self, asked: bytes) -> None:
        (names, parts), variables = pickle.loads(asked), sys._getframe(1).f_globals
        values, tried = {name: variables.get(name, ...) for name in names}, list[list[Outcome]]()
        for inputs, stands_alone in parts if any(map(callable, values.values())) else ():
            is_hopeless = tried and any(x.never_ended for x in tried[0]) and not stands_alone
            tried.append([] if is_hopeless else list(_calls(values[names[0]], inputs)))
        self._reply = {
            "values": {name: packed(value) for name, value in values.items()},
            "calls": [list(map(_packed_outcome, outcomes)) for outcomes in tried],
        }

    def _repr_mimebundle_(self, **_options: Any) -> dict[str, Any]:
        return {ANSWERS_TYPE: [json.dumps(self._reply)]}  # as text, which can hold nan


def _calls(function: Any, inputs: Sequence[Sequence[Any]]) -> Iterator[Outcome]:
    for given in inputs:
        yield (outcome := call(function, given))
        if outcome.never_ended:
            return


def _packed_outcome(outcome: Outcome) -> list[Any]:
    result = packed(outcome.result)
    if isinstance(error := outcome.result, BaseException):
        name = "KeyboardInterrupt" if outcome.never_ended else type(error).__name__
        result = ["error", [name, str(error)[:MOST_TEXT], *failing_line(error)]]
    return [result, outcome.library, outcome.printed]


def packed(value: Any, depth: int = 3) -> list[Any]:
    """Its kind and content: as much as the judge needs to accept it, or to say what is amiss."""
    if value is ... or value is None:
        return [repr(value), None]
    if isinstance(value, str):
        return ["text", value[:MOST_TEXT]]
    if isinstance(value, list | tuple):
        if depth and len(value) <= MOST_ITEMS:
            kind = "tuple" if isinstance(value, tuple) else "list"
            return [kind, [packed(item, depth - 1) for item in value]]
    elif isinstance(value, np.ndarray) and value.dtype == bool and value.size <= MOST_ITEMS:
        return ["mask", value.tolist()]
    elif (numbers := numbers_in(value)) is not None and numbers.size <= MOST_ITEMS:
        return ["array" if isinstance(value, np.ndarray) else "numbers", numbers.tolist()]
    return ["function" if callable(value) else "other", type(value).__name__]


def unpacked(kind: str, content: Any) -> Any:
    """A value that the judge treats as it would the student's own."""
    match kind:
        case "Ellipsis" | "None":
            return ... if kind == "Ellipsis" else None
        case "text":
            return str(content)
        case "list" | "tuple":
            items = [unpacked(*item) for item in content]
            return items if kind == "list" else tuple(items)
        case "mask" | "array":
            return np.array(content, dtype=bool if kind == "mask" else float)
        case "numbers":
            return np.array(content, dtype=float).tolist()
        case "error":
            name, message, number, line = content
            base = {x.__name__: x for x in (ZeroDivisionError, KeyboardInterrupt)}.get(name)
            where = {"failing_line": (int(number), str(line))}
            return type(name[:80], (base or Exception,), where)(str(message))
    return type(content[:80], (), {"__call__": lambda *_: None} if kind == "function" else {})()


def judged(question: Question, reply: list[str], student_id: str) -> tuple[Marks, list[str]]:
    """The marks, and the errors that a function raised."""
    answers = json.loads(reply[0])
    values = {name: unpacked(*value) for name, value in answers["values"].items()}
    tried = [
        [Outcome(unpacked(*x), str(library)[:80], bool(printed)) for x, library, printed in calls]
        for calls in answers["calls"]
    ]
    results = [outcome.result for outcomes in tried for outcome in outcomes]
    errors = [f"{type(x).__name__}: {x}" for x in results if isinstance(x, Exception)]
    with _judging:
        if isinstance(question, Function):
            return question.mark(values, student_id, tried), errors
        return question.mark(values, student_id), errors
