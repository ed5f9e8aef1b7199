"""The class summary."""

import statistics
from collections import Counter

from prfkit.text import Phrase

from ...publishing.assignment import Assignment
from ..folder import Folder
from ..gradebook.history import Change
from ..gradebook.results import Result
from .chart import Mistake, summary_chart
from .pages import render
from .upload import Upload

MOST_MISTAKES = 8
HOW_TO_DECIDE = Phrase(
    "To decide, type the points or the word into the column of grades.csv that the note names. "
    "To leave a question's points, type “keep” there, or choose Resolve in Formgrader. "
    "Then run this command again."
)


def write_summary(
    folder: Folder,
    results: list[Result],
    changes: list[Change],
    upload: Upload,
    assignment: Assignment,
    language: str,
) -> None:
    graded = [result for result in results if result.score is not None]
    sums = (result.score if assignment.is_run else result.total for result in graded)
    scores = [each for each in sums if each is not None]
    points = {
        item.name: [x for result in graded if (x := result.marks[item.name].points) is not None]
        for item in assignment.items
    }
    mistakes = _commonest_mistakes(graded, assignment, language)
    page = render(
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
    folder.write(folder.path / "summary.html", page)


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
