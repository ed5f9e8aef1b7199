"""Fill a template. Each page is one HTML file that needs nothing else."""

from typing import Any

from prfkit.text import Phrase

from ...publishing.assignment import Assignment
from ...publishing.markup import templates_of
from ..gradebook.history import arrows
from ..gradebook.results import automatic_points, total_points

_templates = templates_of(__package__)
_templates.filters["g"] = lambda number: f"{round(number, 2):g}"
_templates.filters["arrows"] = arrows


def fill(template: str, language: str, **values: Any) -> str:
    def _(sentence: str, **blanks: object) -> str:
        return Phrase(sentence, **blanks)[language]

    return _templates.get_template(template).render(_=_, language=language, **values)


def render(template: str, assignment: Assignment, language: str, **values: Any) -> str:
    values |= {"most": automatic_points(assignment), "most_total": total_points(assignment)}
    return fill(
        template, language, assignment=assignment, title=assignment.title[language], **values
    )
