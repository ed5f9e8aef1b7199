"""The two kinds of question in an answer key: personal numbers, and a function."""

import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from types import FrameType
from typing import Any, TypedDict

import numpy as np

from prfkit.exercises import Endless, call, matches, numbers_in
from prfkit.labels import plain
from prfkit.text import Phrase

LIBRARIES = {"prfkit": "prfkit", "sklearn": "scikit-learn"}


class Finding(TypedDict):
    """Why marks were lost. It never holds a hidden input or a right answer."""

    name: str  # of the variable or function
    kind: str  # "blank", "mistake" for one that has a name, or "wrong"
    text: Phrase


@dataclass
class Marks:
    points: float = 0
    findings: list[Finding] = field(default_factory=list)
    given: list[str] = field(default_factory=list)  # personal values, to spot copies

    def lose(self, name: str, kind: str, text: Phrase) -> "Marks":
        self.findings.append(Finding(name=name, kind=kind, text=text))
        return self


@dataclass(frozen=True)
class Answer:
    """A number or a letter. `mistakes` pairs a wrong value with what led to it."""

    right: float | str
    mistakes: Sequence[tuple[float | str, Phrase]] = ()
    points: float = 1
    within: float = 0  # for a value that rounded steps on the way would shift
    needs: str = ""  # an earlier answer that must be right too, so that a guess earns nothing

    def is_near(self, given: object, value: float | str) -> bool:
        if isinstance(value, str):
            return isinstance(given, str) and plain(given) == plain(value)
        number = numbers_in(given)
        if number is None or number.ndim:
            return False
        return matches(number, value) or bool(abs(number - value) <= self.within)

    def fault(self, given: object) -> tuple[str, Phrase]:
        for value, mistake in self.mistakes:
            if self.is_near(given, value):
                return "mistake", mistake
        if not isinstance(self.right, str):
            number = numbers_in(given)
            if number is None or number.ndim:
                return "mistake", Phrase("One number was needed, without quotes or brackets.")
            if 0 < self.right <= 1 and self.is_near(number / 100, self.right):
                return "mistake", Phrase("This is a percentage. A fraction was asked for.")
        return "wrong", Phrase("This is not the value for your data.")


@dataclass(frozen=True)
class Numbers:
    """Values worked out from the student's own data. `answers` takes the student's ID."""

    answers: Callable[[str], dict[str, Answer]]

    @cached_property
    def names(self) -> list[str]:
        return list(self.answers(""))

    @property
    def points(self) -> float:
        return sum(answer.points for answer in self.answers("").values())

    def mark(self, variables: Mapping[str, Any], student_id: str) -> Marks:
        marks, right = Marks(), {""}
        for name, answer in self.answers(student_id).items():
            given = variables.get(name, ...)
            if given is ... or given is None:
                marks.lose(name, "blank", Phrase("Not answered, or its cell did not run."))
                continue
            if (number := numbers_in(given)) is not None and not number.ndim:
                marks.given.append(f"{number:.3f}")
            if not answer.is_near(given, answer.right):
                marks.lose(name, *answer.fault(given))
            elif answer.needs in right:
                marks.points += answer.points
                right.add(name)
            else:
                text = Phrase("This counts only together with a right {name}.", name=answer.needs)
                marks.lose(name, "wrong", text)
        return marks


@dataclass(frozen=True)
class Part:
    """Inputs that earn their points only if all pass. `fault` names what they test."""

    points: float
    inputs: Sequence[Sequence[Any]]
    fault: Phrase | None = None
    stands_alone: bool = False  # it has ordinary cases of its own, so it needs no first part


@dataclass(frozen=True)
class Function:
    """A function, tried on each part. `mistakes` pairs a wrong function with its fault.

    The first part holds the ordinary cases. Without it nothing is earned, or `return np.nan`
    would collect the points for an undefined case.
    """

    name: str
    right: Callable[..., Any]
    parts: Sequence[Part]
    mistakes: Sequence[tuple[Callable[..., Any], Phrase]] = ()
    may_use_libraries: bool = False

    @property
    def names(self) -> list[str]:
        return [self.name]

    @property
    def points(self) -> float:
        return sum(part.points for part in self.parts)

    def mark(self, variables: Mapping[str, Any], student_id: str) -> Marks:
        marks, function = Marks(), variables.get(self.name, ...)
        if function is ...:
            return marks.lose(self.name, "blank", Phrase("Not answered, or its cell did not run."))
        if not callable(function):
            text = Phrase("This name holds a value, not a function. Was it assigned to later?")
            return marks.lose(self.name, "mistake", text)
        has_basics = True
        for part in self.parts:
            if not (has_basics or part.stands_alone):
                continue
            results, used = _results(function, part)
            if used and not self.may_use_libraries:
                text = Phrase(
                    "It calls {library}. The task was to write it yourself.", library=used
                )
                return Marks().lose(self.name, "mistake", text)
            if _agree(results, self.right, part):
                marks.points += part.points
            elif part is self.parts[0]:
                has_basics = False
                marks.lose(self.name, *self._fault(results, part))
            elif part.fault:
                marks.lose(self.name, "mistake", part.fault)
            else:
                marks.lose(self.name, *self._fault(results, part))
        return marks

    def _fault(self, results: list[Any], part: Part) -> tuple[str, Phrase]:
        if any(result is ... for result in results):
            return "blank", Phrase("Not answered.")
        if _never_ended(results[-1]):
            return "mistake", Phrase("It never finished. Look for a loop that does not end.")
        for result in results:
            if isinstance(result, BaseException):  # its message could show a hidden input
                return "mistake", Phrase("It raised {error}.", error=type(result).__name__)
            if result is None:
                return "mistake", Phrase("It returned nothing. Hand the result back with return.")
            if (number := numbers_in(result)) is None or number.ndim:
                return "mistake", Phrase("One number was needed, without quotes or brackets.")
        for wrong, mistake in self.mistakes:
            if _agree(results, wrong, part):
                return "mistake", mistake
        if all(matches(result, results[0]) for result in results):
            return "mistake", Phrase("It returns the same value whatever it is given.")
        return "wrong", Phrase("It gives a wrong value on ordinary inputs.")


Question = Numbers | Function


def _results(function: Callable[..., Any], part: Part) -> tuple[list[Any], str]:
    """What the function gave for each input, and a library that it called, by whatever alias."""
    used = ""

    def note_library(frame: FrameType, event: str, _argument: object) -> None:
        nonlocal used
        # The tracer that `call` installs is prfkit's too, but Python never profiles a tracer.
        if event == "call":
            used = used or LIBRARIES.get(str(frame.f_globals.get("__name__")).split(".")[0], "")

    def watched(*arguments: Any) -> Any:
        profiler = sys.getprofile()
        sys.setprofile(note_library)
        try:
            return function(*arguments)
        finally:
            sys.setprofile(profiler)

    results = []
    for arguments in part.inputs:
        results.append(call(watched, _as_arrays(arguments)))
        if _never_ended(results[-1]):
            break
    return results, used


def _agree(results: list[Any], function: Callable[..., Any], part: Part) -> bool:
    with np.errstate(all="ignore"):
        return all(
            matches(result, function(*_as_arrays(arguments)))
            for result, arguments in zip(results, part.inputs, strict=False)
        )


def _as_arrays(arguments: Sequence[Any]) -> list[Any]:
    return [np.array(x) if isinstance(x, list) else x for x in arguments]


def _never_ended(result: object) -> bool:
    return isinstance(result, Endless | KeyboardInterrupt)
