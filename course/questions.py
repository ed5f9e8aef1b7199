"""The two kinds of question in an answer key. prfkit's judge finds faults; these give points."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypedDict

from prfkit.exercises import Fault, judge_function, judge_value, numbers_in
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
    within: float = 0  # for a value that rounded steps on the way would shift
    needs: str = ""  # an earlier answer that must be right too, so that a guess earns nothing

    def judge(self, given: object) -> Fault | None:
        return judge_value(given, self.right, self.mistakes, within=self.within)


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
            if (number := numbers_in(given)) is not None and not number.ndim:
                marks.given.append(f"{number:.3f}")
            if fault := answer.judge(given):
                marks.lose_to(name, fault, Phrase("This is not the value for your data."))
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
        has_basics, wrong = True, Phrase("It gives a wrong value on ordinary inputs.")
        for part in self.parts:
            if not (has_basics or part.stands_alone):
                continue
            fault = judge_function(
                function,
                self.right,
                part.inputs,
                self.mistakes,
                may_use_libraries=self.may_use_libraries,
            )
            if fault is None:
                marks.points += part.points
            elif fault.library or not callable(function):
                return Marks().lose_to(self.name, fault, wrong)
            elif part is not self.parts[0] and part.fault:
                marks.lose(self.name, "mistake", part.fault)
            else:
                has_basics &= part is not self.parts[0]
                marks.lose_to(self.name, fault, wrong)
        return marks


Question = Numbers | Function
