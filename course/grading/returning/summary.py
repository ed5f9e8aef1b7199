"""The class summary."""

import statistics
from collections import Counter

from prfkit.text import Phrase, _, get_language

from ...publishing.assignment import Assignment, Item
from ..folder import Folder
from ..gradebook.history import Change
from ..gradebook.results import Result
from .pages import render
from .upload import Upload

Mistake = tuple[str, str]  # the question's title, and what went wrong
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
) -> None:
    graded = [result for result in results if result.score is not None]
    sums = (result.score if assignment.is_run else result.total for result in graded)
    scores = [each for each in sums if each is not None]
    points = {
        item.name: [x for result in graded if (x := result.marks[item.name].points) is not None]
        for item in assignment.items
    }
    page = render(
        "summary.html",
        assignment,
        get_language(),
        results=results,
        tally=tally(results),
        graded=len(graded),
        middle=(statistics.mean(scores), statistics.median(scores)) if scores else None,
        points=points,
        mistakes=_commonest_mistakes(graded, assignment.items),
        not_graded=folder.not_graded,
        changes=changes,
        upload=upload,
        how_to_decide=HOW_TO_DECIDE,
    )
    folder.write(folder.path / "summary.html", page)


def tally(results: list[Result]) -> str:
    found = Counter(result.record.status for result in results)
    line = Phrase("{graded} graded, {missing} missing, {unreadable} unreadable, {failed} failed.")
    return _(line, **{x: found[x] for x in ("graded", "missing", "unreadable", "failed")})


def _commonest_mistakes(graded: list[Result], items: list[Item]) -> list[tuple[Mistake, int]]:
    """Each counts once for a student and a question, however many answers it spoiled."""
    counts: Counter[Mistake] = Counter()
    for result in graded:
        for item in items:
            findings = result.record.findings.get(item.name, [])
            named = [str(each["text"]) for each in findings if each["kind"] == "mistake"]
            counts.update((str(item.title), text) for text in dict.fromkeys(named))
    return counts.most_common(MOST_MISTAKES)
