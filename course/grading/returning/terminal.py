"""What a run prints: what changed, and what is left to do."""

from prfkit.text import Phrase, _
from prfkit.text.cells import printable

from ..folder import Folder
from ..gradebook.history import Change, arrows
from ..gradebook.results import Result
from .summary import HOW_TO_DECIDE, tally
from .upload import Upload


def tell(
    results: list[Result], changes: list[Change], upload: Upload, folder: Folder, count: int
) -> None:
    lines = [
        f"{x['student_id']}: {arrows(x)}{'. ' * bool(x['points'])}{x['reason']}" for x in changes
    ]
    for result in results:
        if result.needs_a_look:
            lines.append(f"{result.record.student_id}: {result.remarks}")
    for file in folder.not_graded:
        lines.append(_("Not graded: {path}. {reason}", path=file["path"], reason=file["reason"]))
    lines.append(tally(results) + " " + _("Notebooks graded this time: {count}.", count=count))
    if old := [result.record.student_id for result in results if result.old_comments]:
        line = Phrase(
            "Comments on earlier work are not sent, and are marked [OLD] in Formgrader: {ids}."
        )
        lines.append(_(line, ids=", ".join(old)))
    waiting = [result for result in results if result.total is None]
    if unmarked := sum(mark.points is None for each in waiting for mark in each.marks.values()):
        lines.append(
            _(
                "Written answers to mark in Formgrader: {count}. Then run this command again.",
                count=unmarked,
            )
        )
    if any(result.decisions for result in results):
        lines.append(_(HOW_TO_DECIDE))
    if any(result.record.contested_id for result in results):
        lines.append(
            _("If a flagged ID was an honest slip, add --accept-id and the student's own.")
        )
    lines += upload.lines
    lines.append(
        _("Wrote grades.csv, history.csv, summary.html and feedback/ in {path}", path=folder.path)
    )
    print(*map(printable, lines), sep="\n")
