"""The visible checks: they look at an answer's form, and never say whether it is right."""

import math
import sys
from collections.abc import Sequence
from typing import Any

from ..exercises import Feedback, judge_function, leeway
from ..exercises.judge import wrong_form
from ..exercises.questions import Function
from ..inputs import plain
from ..text import Phrase, _
from .dice import normal_id


def check_id(student_id: object) -> Feedback:
    """Say whose data the notebook is using."""
    if not normal_id(student_id):
        message = _(
            "Enter your student ID at the top, then run every cell again. "
            "Until then this is practice data, and answers from it earn no marks."
        )
        return Feedback("student_id", "unattempted", message)
    message = _("This is the data of student {id}.", id=normal_id(student_id))
    return Feedback("student_id", "right", message)


def check_numbers(*names: str, shares: Sequence[str] = ()) -> Feedback:
    """Say whether each of the named variables holds a number, but not whether it is right.

    `shares` names further variables, which must be from 0 to 1.
    """
    variables, names = _notebook_variables(), (*names, *shares)
    if not (identity := check_id(variables.get("student_id"))):
        return identity
    if blank := [name for name in names if variables.get(name, ...) is ...]:
        message = _("Not answered yet: {names}.", names=", ".join(blank))
        return Feedback(blank[0], "unattempted", message)
    for name in names:
        value, is_share = variables[name], name in shares
        if cause := wrong_form(value, 0) or _out_of_range(value, is_share):
            return Feedback(name, "wrong", f"{name}: {cause}")
    message = _("The form is fine. Whether the values are right is checked after you hand in.")
    return Feedback(names[0], "right", message)


def check_letter(name: str, letters: str) -> Feedback:
    """Say whether the named variable holds one of the letters, but not whether it is right."""
    variables = _notebook_variables()
    if not (identity := check_id(variables.get("student_id"))):
        return identity
    if (answer := variables.get(name, ...)) is ...:
        return Feedback(name, "unattempted", _("Not answered yet: {names}.", names=name))
    if not isinstance(answer, str) or plain(answer) not in list(plain(letters)):
        choices = ", ".join(f'"{letter}"' for letter in letters)
        message = _("{name} must be one of {letters}.", name=name, letters=choices)
        return Feedback(name, "wrong", message)
    return Feedback(name, "right", _("You chose {letter}.", letter=plain(answer).upper()))


def check_function(
    name: str, *, gives: float, may_use_libraries: bool = False, **example: Any
) -> Feedback:
    """Try the named function on one example. A list in the example is passed as an array."""
    question = Function(
        right=lambda *_inputs: gives,
        inputs=[example],
        hints=[Phrase("It should return {value}.", value=gives)],
    )
    function = _notebook_variables().get(name, ...)
    fault = judge_function(
        function,
        question.right,
        [list(example.values())],
        may_use_libraries=may_use_libraries,
        within=leeway,
    )
    if fault is None:
        message = _("It passed this example. It is tried on other inputs after you hand in.")
        return Feedback(name, "right", message)
    if fault.library:  # no ✗: an instructor's own question may allow it, and not say so here
        message = _(
            "It calls {library}, so it earns nothing unless the question allows that. "
            "Write it with plain Python and NumPy.",
            library=fault.library,
        )
        return Feedback(name, "unattempted", message)
    verdict, message = question.reply(function, earlier_tries=0)
    return Feedback(name, "wrong" if verdict == "slip" else verdict, message)


def _out_of_range(value: Any, is_share: bool) -> Phrase | None:
    if not math.isfinite(value):
        return Phrase("That is not an ordinary number. Look for a division by zero.")
    if is_share and not 0 <= value <= 1:
        return Phrase("This must be from 0 to 1. Give a fraction: 0.25 for 25%.")
    return None


def _notebook_variables() -> dict[str, Any]:
    """The checks take names, not values, so that a cell not yet run raises no NameError."""
    return sys._getframe(2).f_globals
