"""The visible checks: they look at an answer's form, and never say whether it is right."""

import inspect
from typing import Any

from ..exercises import Feedback
from ..exercises.judge import wrong_form
from ..exercises.questions import Function
from ..labels import plain
from ..text import Phrase, _
from .data import normal_id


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


def check_numbers(*names: str) -> Feedback:
    """Say whether each of the named variables holds a number, but not whether it is right."""
    variables = _notebook_variables()
    if not (identity := check_id(variables.get("student_id"))):
        return identity
    if blank := [name for name in names if variables.get(name, ...) is ...]:
        message = _("Not answered yet: {names}.", names=", ".join(blank))
        return Feedback(blank[0], "unattempted", message)
    for name in names:
        if cause := wrong_form(variables[name], 0):
            return Feedback(name, "wrong", f"{name}: {cause}")
    message = _("The form is fine. Whether the values are right is checked after you hand in.")
    return Feedback(names[0], "right", message)


def check_letter(name: str, letters: str) -> Feedback:
    """Say whether the named variable holds one of the letters, but not whether it is right."""
    answer = _notebook_variables().get(name, ...)
    if answer is ...:
        return Feedback(name, "unattempted", _("Not answered yet: {names}.", names=name))
    if plain(answer) not in list(plain(letters)):
        choices = ", ".join(f'"{letter}"' for letter in letters)
        message = _("{name} must be one of {letters}.", name=name, letters=choices)
        return Feedback(name, "wrong", message)
    return Feedback(name, "right", _("You chose {letter}.", letter=plain(answer).upper()))


def check_function(name: str, *, gives: float, **example: Any) -> Feedback:
    """Try the named function on one example. A list in the example is passed as an array."""
    question = Function(
        right=lambda *_inputs: gives,
        inputs=[example],
        hints=[Phrase("It should return {value}.", value=gives)],
    )
    status, message = question.reply(_notebook_variables().get(name, ...), earlier_tries=0)
    if status == "right":
        message = _("It passed this example. It is tried on other inputs after you hand in.")
    return Feedback(name, status, message)


def _notebook_variables() -> dict[str, Any]:
    """The checks take names, not values, so that a cell not yet run raises no NameError."""
    return inspect.stack(0)[2].frame.f_globals
