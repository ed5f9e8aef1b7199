"""A lesson's kinds of question, and what each replies: more help with every wrong try."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from ..text import Phrase, _
from ..text.names import number
from .judge import Fault, joined, judge_value
from .judge_functions import judge_function
from .matching import matches

Status = Literal["unattempted", "right", "wrong"]
Verdict = Status | Literal["slip"]  # which is not right, and is no try
NOT_IT = Phrase("Not that one.")


@dataclass(frozen=True, kw_only=True)
class Question:
    title: Phrase | None = None  # its name in `progress`
    hints: Sequence[Phrase] = ()  # for the first wrong try, the second, and the third
    mistakes: Sequence[tuple[Any, Phrase]] = ()  # a wrong value or function, and what led to it
    reveal: Phrase | None = None  # what to see, once it is answered; `code` and **bold** work
    picture: Callable[[], Any] | None = None  # gives an Axes or a table
    is_guess: bool = False  # any answer opens the reveal

    def fault(self, answer: Any) -> Fault | None:
        raise NotImplementedError

    def solution(self) -> str:
        raise NotImplementedError

    def praise(self) -> str:
        return _("Right.")

    def precision(self) -> Phrase | None:
        """How a number is to be given."""
        return None

    def reply(self, answer: Any, earlier_tries: int) -> tuple[Verdict, str]:
        try:
            fault = self.fault(answer)
        except (Exception, SystemExit) as error:  # an answer can be any object at all
            cause = Phrase(
                "This answer could not be read ({error}). Look again at what the question asks "
                "for.",
                error=type(error).__name__,
            )
            fault = Fault("mistake", cause, is_slip=True)
        if fault is None:
            return "right", self.praise()
        if fault.kind == "blank":
            blank = Phrase(
                "Not attempted yet. Replace the ... with your answer, then run the cell again."
            )
            return "unattempted", str(joined(blank, *filter(None, [self.precision()])))
        parts = [fault.evidence, fault.cause]
        if fault.is_slip:
            parts.append(Phrase("This does not count as a try."))
            return "slip", str(joined(*filter(None, parts)))
        # Each hint builds on the last, so a named mistake gets the first one too.
        is_named = fault.named and self.mistakes
        if self.hints and (earlier_tries or is_named or not fault.cause):
            hint = self.hints[min(earlier_tries, len(self.hints) - 1)]
            parts.append(Phrase("Hint: {hint}", hint=hint))  # it is no verdict on this answer
        if earlier_tries >= 2 and not self.is_guess:
            parts.append(Phrase("If you need more help, open the answer below."))
        return "wrong", str(joined(*filter(None, parts)))


@dataclass(frozen=True, kw_only=True)
class Choice(Question):
    """A letter. Each letter has its own reply, which is the help for a first wrong try."""

    right: str
    replies: Mapping[str, Phrase | None]

    def fault(self, answer: Any) -> Fault | None:
        fault = judge_value(
            answer, self.right, [(x, why or NOT_IT) for x, why in self.replies.items()]
        )
        if fault and fault.kind == "wrong":
            letters = ", ".join(f'"{letter}"' for letter in self.replies)
            cause = Phrase("Answer with one of {letters}, in quotes.", letters=letters)
            return Fault("mistake", cause, is_slip=True)
        return fault

    def solution(self) -> str:
        return self.right

    def praise(self) -> str:
        return str(joined(Phrase("Right."), *filter(None, [self.replies[self.right]])))

    def reply(self, answer: Any, earlier_tries: int) -> tuple[Verdict, str]:
        return super().reply(answer, 0 if self.is_guess else earlier_tries)


@dataclass(frozen=True, kw_only=True)
class Value(Question):
    """A number, or a list of them."""

    right: Any
    names: Sequence[Phrase | str] = ()  # of each number
    within: float = 0  # where rounded steps, or a reading from a picture, shift it
    above: float | None = None  # a threshold is as good anywhere above this, up to `right`

    def fault(self, answer: Any) -> Fault | None:
        if (
            self.above is not None
            and isinstance(answer, float)
            and self.above < answer <= self.right
        ):
            return None
        return judge_value(answer, self.right, self.mistakes, within=self.within, names=self.names)

    def precision(self) -> Phrase:
        right = np.asarray(self.right, dtype=float)
        if right.max() > 1 and (right == right.round()).all():  # 0 or 1 may be a share
            return Phrase("Answer in whole numbers.")
        decimals = next((n for n in range(2, 12) if matches(right.round(n), right)), 12)
        return Phrase("Round only at the end, and keep at least {n} decimals.", n=decimals)

    def solution(self) -> str:
        values = [number(x) for x in (self.right if isinstance(self.right, list) else [self.right])]
        named = [f"{name} = {x}" for name, x in zip(self.names, values, strict=False)]
        return ", ".join(named or values)


@dataclass(frozen=True, kw_only=True)
class Function(Question):
    """A function, tried on every input."""

    right: Callable[..., Any]
    inputs: Sequence[Mapping[str, Any]]
    code: str = ""  # the function's body in the solved lesson

    def fault(self, answer: Any) -> Fault | None:
        inputs = [list(given.values()) for given in self.inputs]
        return judge_function(answer, self.right, inputs, self.mistakes, names=list(self.inputs[0]))

    def solution(self) -> str:
        return self.code

    def praise(self) -> str:
        passed = Phrase("It passed on all {count} inputs.", count=len(self.inputs))
        return str(joined(Phrase("Right."), passed))


@dataclass(frozen=True, kw_only=True)
class OwnJudge(Question):
    """Any other answer. `judge` gives None, or two sentences: what was given, and the mistake."""

    judge: Callable[[Any], Any]  # it gives ... for a function that is not filled in yet
    code: str

    def fault(self, answer: Any) -> Fault | None:
        if answer is ... or (found := self.judge(answer)) is ...:
            return Fault("blank")
        if not found:
            return None
        evidence, cause = (Phrase(text) if text else None for text in found)
        return Fault("mistake" if cause else "wrong", cause, evidence)

    def solution(self) -> str:
        return self.code
