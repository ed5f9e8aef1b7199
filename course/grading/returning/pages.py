"""The feedback pages and the class summary, each one HTML file that needs nothing else."""

import statistics
from collections import Counter
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markdown_it import MarkdownIt

from prfkit.text import Phrase

from ...publishing.assignment import Assignment
from ..folder import Folder, write_whole
from ..gradebook.history import Change, arrows
from ..gradebook.results import Result, automatic_points, total_points
from .chart import Mistake, summary_chart
from .upload import Upload

MOST_MISTAKES = 8
HOW_TO_DECIDE = Phrase(
    "To decide, type the points into grades.csv, or “keep” to leave yours. "
    "In Formgrader, change the points or choose Resolve. Then run this command again."
)

_templates = Environment(
    loader=PackageLoader("course.grading.returning"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters["g"] = lambda number: f"{round(number, 2):g}"
_templates.filters["arrows"] = arrows
# HTML stays text, a script is no link, and no picture is fetched from elsewhere.
_templates.filters["markdown"] = MarkdownIt("js-default", {"breaks": True}).disable("image").render


def write_feedback(folder: Folder, result: Result, assignment: Assignment, language: str) -> None:
    """`language` serves where no notebook could be read to tell the student's own."""
    comments = dict(result.comments)
    by_item = {
        item.name: [comments.pop(x) for x in (f"{item.name}_answer", item.name) if x in comments]
        for item in assignment.items
    }
    page = _render(
        "feedback.html",
        assignment,
        result.record.language or language,
        result=result,
        comments=by_item,
        general_comments=comments.values(),
        most_total=total_points(assignment),
    )
    write_whole(folder.feedback(result.record), page)


def write_summary(
    folder: Folder,
    results: list[Result],
    changes: list[Change],
    upload: Upload,
    assignment: Assignment,
    language: str,
) -> None:
    graded = [result for result in results if result.score is not None]
    scores = [result.score or 0 for result in graded]
    points = {
        item.name: [x for result in graded if (x := result.marks[item.name].points) is not None]
        for item in assignment.items
    }
    mistakes = _commonest_mistakes(graded, assignment, language)
    page = _render(
        "summary.html",
        assignment,
        language,
        results=results,
        statuses=Counter(result.record.status for result in results),
        middle=(statistics.mean(scores), statistics.median(scores)) if scores else None,
        points=points,
        mistakes=mistakes,
        chart=summary_chart(assignment.items, points, mistakes, language) if graded else None,
        not_graded=folder.not_graded,
        changes=changes,
        upload=upload,
        how_to_decide=HOW_TO_DECIDE[language],
    )
    write_whole(folder.path / "summary.html", page)


def _commonest_mistakes(
    graded: list[Result], assignment: Assignment, language: str
) -> list[Mistake]:
    """Each counts once for a student and a question, however many answers it spoiled."""
    counts: Counter[tuple[str, str]] = Counter()
    for result in graded:
        for item in assignment.items:
            findings = result.record.findings.get(item.name, [])
            named = [each["text"][language] for each in findings if each["kind"] == "mistake"]
            counts.update((item.title[language], text) for text in dict.fromkeys(named))
    return [Mistake(*which, students) for which, students in counts.most_common(MOST_MISTAKES)]


def _render(template: str, assignment: Assignment, language: str, **values: Any) -> str:
    def _(sentence: str, **blanks: object) -> str:
        return Phrase(sentence, **blanks)[language]

    most = automatic_points(assignment)
    return _templates.get_template(template).render(
        _=_, assignment=assignment, language=language, most=most, **values
    )
