"""`python -m course progress`: the table, the page, and a few lines in the terminal."""

from pathlib import Path

from prfkit.cli.trust import checksum
from prfkit.inputs import first_few
from prfkit.text import Phrase, _, get_language

from ...publishing import output
from ...publishing.editions import Edition
from ...publishing.site.markup import prose
from ...publishing.syllabus import Course
from ..gradebook.spreadsheet import as_csv
from ..intake.roster import read_roster
from ..returning.pages import fill
from .gathering import Class, gather
from .tally import Tally, hardest, tally

EARLIER = '"prfkit progress '  # in an earlier release's page, before the checksum of its table
CAUTION = Phrase(
    "This is what students report. Nothing was run again, the answers are in the lessons, and a "
    "file can be edited or copied. It is fit for a participation mark, and no more."
)
UNKNOWN = Phrase(
    "These lessons do not ask {ids}, so those answers were not counted. For lessons of your own, "
    "pass --sources."
)


def write_progress(notebooks: list[Path], out: Path, roster: Path | None, course: Course) -> None:
    table, page = out / "progress.csv", out / "summary.html"
    listed = read_roster(roster) if roster else None
    group = gather(notebooks, listed, course, ignored=[table, page, *filter(None, [roster])])
    tallies = [tally(group, question) for question in group.questions]
    first = hardest(group, tallies)
    editions = [Edition(x, get_language(), False, course) for x in course.lessons]
    html = fill(
        "progress.html",
        get_language(),
        title=_("How the class is doing"),
        caution=CAUTION,
        counts=_counts(group),
        unknown=_unknown(group),
        group=group,
        titles={x.lesson.number: x.title for x in editions},
        tallies=tallies,
        hardest=first,
        prose=prose,
    )
    stamp = EARLIER + (checksum(table.read_bytes()) if table.is_file() else "")
    is_earlier = page.is_file() and stamp.encode() in page.read_bytes()
    files = {table: _table(group, course.numbers), page: html.encode()}
    output.renew(files, out / ".prfkit-progress", is_earlier)
    print(*_lines(group, first), sep="\n")
    print(_("Wrote {table} and {page}.", table=table, page=page), CAUTION, sep="\n")


def _table(group: Class, lessons: list[str]) -> bytes:
    header = ["student_id", "name", "tried", "right", "notes", *(f"tried_{x}" for x in lessons)]
    rows: list[list[str | float]] = [[*header, *(x.id for x in group.questions), "files"]]
    for row in group.rows:
        rows.append(
            [
                *(row.student.id, row.student.name, row.tried(), row.right, row.notes),
                *map(row.tried, lessons),
                *map(row.status, group.questions),
                len(row.files),
            ]
        )
    return as_csv(rows)


def _counts(group: Class) -> str:
    return _(
        "Students: {students}, of whom {active} answered something. Files: {files}, of which "
        "{unread} could not be read.",
        students=len(group.rows),
        active=sum(bool(row.answers) for row in group.rows),
        files=len(group.files),
        unread=sum(map(len, group.unread.values())),
    )


def _unknown(group: Class) -> str:
    ids = group.unknown
    return _(UNKNOWN, ids=", ".join(first_few(ids, 20))) if ids else ""


def _lines(group: Class, first: list[Tally]) -> list[str]:
    lines = [_counts(group)]
    lines += [f"  {path}: {why}" for why, paths in group.unread.items() for path in paths]
    for why, paths in group.left_out.items():
        lines.append(_("Not counted ({n}): {why}", n=len(paths), why=why))
        lines += [f"  {path}" for path in first_few(paths, 3)]
    lines += filter(None, [_unknown(group)])
    if first:
        lines.append(_("Begin here") + ":")
    for x in first:
        erred = _("{n} of {tried} erred at some try", n=x.erred, tried=x.tried)
        lines.append(f"  {x.question.id}  {x.question.title}: {erred}")
    return lines
