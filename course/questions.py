"""The two kinds of question in an answer key. prfkit's judge finds faults; these give points."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypedDict

from prfkit.exercises import Fault, Outcome, judge_function, judge_value, leeway, numbers_in
from prfkit.text import Phrase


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

    def lose_to(self, name: str, fault: Fault, otherwise: Phrase) -> "Marks":
        blank = Phrase("Not answered, or its cell did not run.")
        return self.lose(
            name, fault.kind, blank if fault.kind == "blank" else fault.cause or otherwise
        )


@dataclass(frozen=True)
class Answer:
    """A number or a letter. `mistakes` pairs a wrong value with what led to it."""

    right: float | str
    mistakes: Sequence[tuple[float | str, Phrase]] = ()
    points: float = 1
    within: float = 0  # for a value that rounded steps would shift by more than its `leeway`
    needs: str = ""  # an earlier answer that must show work too, so that a guess earns nothing
    follows: Sequence["Route"] = ()

    def judge(self, given: object, variables: Mapping[str, Any] | None = None) -> Fault | None:
        """None if it is right, or follows rightly from the student's earlier `variables`."""
        fault = self._against(given, self.right, self.mistakes)
        for route in self.follows if fault and fault.kind != "blank" and variables else ():
            if (value := route.value_from(variables or {})) is not None:
                mistakes = () if route.faults(variables or {}) else self.mistakes
                if not self._against(given, value, mistakes):
                    return None
        return fault

    def naming(self, *mistakes: tuple[float, Phrase]) -> "Answer":
        """With those further mistakes that this student's data tells from the other values."""
        clear = [
            (value, why)
            for value, why in mistakes
            if not (self.shows_work(value, {}) or self.shows_work(round(value, 3), {}))
        ]
        return replace(self, mistakes=[*self.mistakes, *clear])

    def shows_work(self, given: object, variables: Mapping[str, Any]) -> bool:
        """Whether it earns its points or is a named mistake, and so was not made up."""
        named = (not self._against(given, value) for value, _why in self.mistakes)
        return not self.judge(given, variables) or any(named)

    def _against(
        self, given: object, value: float | str, mistakes: Sequence[tuple[Any, Phrase]] = ()
    ) -> Fault | None:
        return judge_value(given, value, mistakes, within=max(self.within, leeway(value)))


@dataclass(frozen=True)
class Route:
    """How an answer follows from `earlier` ones. The arguments of `value` name those it uses."""

    earlier: Mapping[str, Answer]
    value: Callable[..., float | str | None]  # None where this route does not apply

    def faults(self, variables: Mapping[str, Any]) -> list[str]:
        used = inspect.signature(self.value).parameters
        return [name for name in used if self.earlier[name].judge(variables.get(name, ...))]

    def value_from(self, variables: Mapping[str, Any]) -> float | str | None:
        """From the student's own values; None if one of those may be made up."""
        own = {name: variables.get(name, ...) for name in inspect.signature(self.value).parameters}
        odd = [name for name in own if not self.earlier[name].shows_work(own[name], variables)]
        if odd and not (len(odd) == 1 and self._is_miscount(odd[0], variables)):
            return None
        return self.value(*(x if isinstance(x, str) else float(x) for x in own.values()))

    def _is_miscount(self, name: str, variables: Mapping[str, Any]) -> bool:
        """Off by one or by a tenth at most, where most of the earlier answers are right."""
        goal = self.earlier[name].right
        right = sum(not x.judge(variables.get(other, ...)) for other, x in self.earlier.items())
        if not isinstance(goal, int) or 2 * right <= len(self.earlier):
            return False
        return not judge_value(variables.get(name, ...), goal, within=max(1, goal // 10))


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
        marks, answers = Marks(), self.answers(student_id)
        for name, answer in answers.items():
            given = variables.get(name, ...)
            if (number := numbers_in(given)) is not None and not number.ndim:
                marks.given.append(f"{number:.3f}")
            if fault := answer.judge(given, variables):
                marks.lose_to(name, fault, Phrase("This is not the value for your data."))
            elif not answer.needs or answers[answer.needs].shows_work(
                variables.get(answer.needs, ...), variables
            ):
                marks.points += answer.points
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

    def mark(
        self, variables: Mapping[str, Any], student_id: str, tried: Sequence[Sequence[Outcome]] = ()
    ) -> Marks:
        """`tried` holds each part's calls, if a kernel has made them."""
        marks, function = Marks(), variables.get(self.name, ...)
        has_basics, wrong = True, Phrase("It gives a wrong value on ordinary inputs.")
        for number, part in enumerate(self.parts):
            if not (has_basics or part.stands_alone):
                continue
            fault = judge_function(
                function,
                self.right,
                part.inputs,
                self.mistakes,
                may_use_libraries=self.may_use_libraries,
                within=leeway,
                tried=tried[number] if tried else (),
            )
            if fault is None:
                marks.points += part.points
            elif part is self.parts[0] and (fault.library or not callable(function)):
                return marks.lose_to(self.name, fault, wrong)
            elif part is not self.parts[0] and part.fault and not fault.library:
                marks.lose(self.name, "mistake", part.fault)
            else:
                has_basics &= part is not self.parts[0]
                marks.lose_to(self.name, fault, wrong)
        return marks


Question = Numbers | Function
