"""Whether a function is right on some inputs, and if not, which mistake it shows."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ..text import Phrase
from .calling import Outcome, call, failing_line, python_slip
from .judge import Fault, distinct, either, is_blank, is_near, joined, shown, slip, wrong_form
from .matching import matches, numbers_in

Inputs = Sequence[Sequence[Any]]
Mistakes = Sequence[tuple[Callable[..., Any], Phrase]]


def judge_function(
    answer: Any,
    right: Callable[..., Any],
    inputs: Inputs,
    mistakes: Mistakes = (),
    *,
    names: Sequence[str] = (),
    may_use_libraries: bool = True,
    within: Callable[[Any], float] = lambda _goal: 0,
    tried: Sequence[Outcome] = (),  # its calls, if another process has made them
) -> Fault | None:
    """None if it agrees with `right` on every input. `names` are those of its arguments.

    `within` says how far a result may be from its goal, as one found by a search will be.
    """
    if answer is ...:
        return Fault("blank")
    if not callable(answer):
        cause = Phrase(
            "This is a value, not a function. Pass the function itself, with no brackets after "
            "its name, and assign nothing else to that name."
        )
        return Fault("mistake", cause)
    outcomes: list[Outcome] = []
    for outcome in tried or (call(answer, given) for given in inputs):
        outcomes.append(outcome)
        if outcome.never_ended:
            return Fault("mistake", Phrase("It never finished. Look for a loop that does not end."))
    if not may_use_libraries and (used := max(outcome.library for outcome in outcomes)):
        cause = Phrase("It calls {library}. The task was to write it yourself.", library=used)
        return Fault("mistake", cause, library=used)
    results, goals = [outcome.result for outcome in outcomes], _values(right, inputs)
    for goal in goals:
        if isinstance(goal, BaseException):  # a fault in the key must not cost a student marks
            raise goal
    if is_blank(results):
        return Fault("blank")
    rows = zip(inputs, results, goals, strict=True)
    failures = [row for row in rows if not is_near(row[1], row[2], within(row[2]))]
    if not failures:
        return None
    given, result, goal = max(failures, key=lambda row: _is_python_error(row[1]))
    named = distinct(why for wrong, why in mistakes if _acts_like(wrong, inputs, results, goals))
    if likely := _no_answer(result, goal, any(outcome.printed for outcome in outcomes)):
        named = ()
    likely = likely or either(named) or _wrong_value(result, goal, results, goals)
    evidence = _evidence(names, given, result)
    return Fault("mistake" if likely else "wrong", likely, evidence, named=named)


def _is_python_error(result: Any) -> bool:
    """Division by zero is rather a wrong formula, or a missing guard."""
    return isinstance(result, BaseException) and not isinstance(result, ZeroDivisionError)


def _values(function: Callable[..., Any], inputs: Inputs) -> list[Any]:
    return [call(function, given).result for given in inputs]


def _no_answer(result: Any, goal: Any, has_printed: bool) -> Phrase | None:
    if result is None and has_printed:
        return Phrase("It returned None. Use return for the result: print only shows it.")
    if result is None:
        return Phrase(
            "It returned None, because it reached no return. Is the last return missing, or "
            "indented so that it belongs to an if or a for?"
        )
    if not isinstance(result, BaseException):
        return wrong_form(result, goal)
    if not _is_python_error(result):
        return None
    number, line = failing_line(result)
    error = type(result).__name__
    raised = Phrase("It stopped with {error}.", error=error)
    if line:
        raised = Phrase(
            "Line {n} stopped with {error}: “{line}”.", n=number, error=error, line=line[:120]
        )
    return joined(raised, advice) if (advice := python_slip(result)) else raised


def _acts_like(
    wrong: Callable[..., Any], inputs: Inputs, results: list[Any], goals: list[Any]
) -> bool:
    """Whether they make the same wrong values, however each deals with an empty denominator."""

    def has_value(result: Any) -> bool:
        return (values := numbers_in(result)) is not None and not np.isnan(values).any()

    rows = zip(results, _values(wrong, inputs), goals, strict=True)
    both = [
        (ours, theirs, goal) for ours, theirs, goal in rows if has_value(ours) and has_value(theirs)
    ]
    return (
        len(both) >= min(2, len(inputs))
        and all(matches(ours, theirs) for ours, theirs, _goal in both)
        and not all(matches(ours, goal) for ours, _theirs, goal in both)
    )


def _wrong_value(result: Any, goal: Any, results: list[Any], goals: list[Any]) -> Phrase | None:
    def is_constant(values: list[Any]) -> bool:
        return all(numbers_in(x) is not None and matches(x, values[0]) for x in values)

    if is_constant(results) and not is_constant(goals):
        return Phrase("It returns the same value whatever it is given.")
    if np.isnan(goal).any():
        return Phrase("Where the result is undefined, it should return np.nan.")
    if isinstance(result, ZeroDivisionError):
        return Phrase("It divided by zero on an input that has an answer.")
    return slip(np.asarray(result, dtype=float), np.asarray(goal, dtype=float))


def _evidence(names: Sequence[str], given: Sequence[Any], result: Any) -> Phrase:
    inputs = ", ".join(f"{name}={shown(x)}" for name, x in zip(names, given, strict=False))
    if isinstance(result, BaseException):
        error = f"{type(result).__name__}: {result}"[:300]
        return Phrase("With {inputs}, Python said “{error}”.", inputs=inputs, error=error)
    return Phrase("With {inputs}, it gave {result}.", inputs=inputs, result=shown(result)[:120])
