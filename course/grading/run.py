"""One run of `grade`: match the files, run what is new, take typed marks, write the reports."""

import contextlib
from collections import Counter
from dataclasses import replace
from functools import partial
from pathlib import Path

from prfkit.files import printable
from prfkit.text import Phrase, _, get_language, set_language

from ..publishing.assignment import Assignment
from .dilemmas import ELSEWHERE, REPLACE
from .folder import Folder, slug_of
from .gradebook import spreadsheet
from .gradebook.book import Gradebook
from .gradebook.history import Change, History, arrows
from .gradebook.migration import migrate
from .gradebook.results import Result, results_of
from .gradebook.safety import database_errors, require_whole
from .gradebook.typed import TypedMarks
from .intake.choice import typed_id
from .intake.directory import HandIn
from .intake.files import File, files_in, is_archive
from .intake.owners import owners, with_own_folder
from .intake.roster import Roster, Student, read_roster
from .intake.taking import Intake, require_own_worksheet, settle_ids
from .returning.feedback import write_feedback
from .returning.summary import HOW_TO_DECIDE, write_summary
from .returning.upload import Upload, clear_upload, column_for
from .running.batch import Batch
from .running.kernel import Limits
from .settings import Settings

TALLY = {
    "failed": Phrase("{count} failed"),
    "graded": Phrase("{count} graded"),
    "missing": Phrase("{count} missing"),
    "unreadable": Phrase("{count} unreadable"),
}


def grade(
    name: str,
    submissions: Path,
    out: Path,
    given: Settings,
    *,
    accepted: list[str],
    jobs: int,
    limits: Limits,
) -> None:
    if out.resolve().is_relative_to(submissions.resolve()):
        raise ValueError(
            _("--out is inside {path}. Choose a folder outside the hand-ins.", path=submissions)
        )
    folder = Folder(out, name)
    set_language(given.language or folder.state.get("settings", {}).get("language") or "en")
    settings = given.filled_from(folder)
    assignment = settings.assignment(name, folder)
    roster = read_roster(settings.roster) if settings.roster else None
    if given.lms_column:
        if not (roster and roster.export):
            raise ValueError(_("--lms-column needs Canvas's export of the grades as --roster."))
        column_for(roster.export, assignment, given.lms_column)

    with database_errors(folder), contextlib.ExitStack() as stack:
        files = stack.enter_context(files_in(submissions))
        if settings.roster:
            listing = settings.roster.resolve()
            files = [file for file in files if (submissions / file.path).resolve() != listing]
        roster = roster and roster.spelled_as(folder.records().values())
        hand_ins = _hand_ins(files, submissions, roster, folder, assignment)
        if roster:
            require_own_worksheet(roster, folder.records(), hand_ins, assignment)
        stack.enter_context(folder.locked())
        require_whole(folder, {slug_of(each.student.id) for each in hand_ins if each.student})
        book = stack.enter_context(contextlib.closing(Gradebook(folder, assignment)))
        settings.store(folder)
        migrate(folder, assignment)
        if settings.roster:
            _note_roster(folder, settings.roster)

        history = History(folder, assignment)
        batch = Batch(assignment, folder, book, limits, history.number + 1)
        typed = TypedMarks(folder, book, history, assignment)
        if spreadsheet.edits(folder):
            typed.take(folder.path / "grades.csv", batch.records)
        if roster:
            batch.forget_dropouts(roster)
        is_ordered = submissions.is_file() and not is_archive(submissions)
        intake = Intake(assignment, folder, batch.records, is_ordered)
        intake.take(hand_ins, roster)
        settle_ids(intake.records, accepted)
        clear_upload(folder)
        batch.grade(intake, jobs)
        folder.set_aside(submissions, intake.set_aside)

        upload = Upload(roster, settings.lms_column, assignment)
        results, changes = _write_tables(folder, batch, book, typed, history, upload, assignment)
        for result in results:
            write_feedback(folder, result, assignment)
        upload.write(folder, results)
        write_summary(folder, results, changes, upload, assignment, get_language())
    _tell(results, changes, upload, folder, assignment, batch.count)


def _note_roster(folder: Folder, path: Path) -> None:
    """A grade is replaced for one export only. In the next, the same one may be a penalty."""
    if (saved := path.stat().st_mtime_ns) != folder.state.get("roster_saved"):
        for record in folder.records().values():
            answers = record.answers.items()
            kept = {key: x for key, x in answers if x != REPLACE or not key.startswith(ELSEWHERE)}
            if kept != record.answers:
                folder.save(replace(record, answers=kept))
        folder.remember(roster_saved=saved)


def _hand_ins(
    files: list[File], given: Path, roster: Roster | None, folder: Folder, assignment: Assignment
) -> list[HandIn]:
    records = folder.records()
    known = {slug: Student(record.student_id, record.name) for slug, record in records.items()}
    if given.resolve().parent.parent == folder.path / "handed_in" and given.is_file():
        listed = {student.key: student for student in roster.students} if roster else {}
        if student := known.get(given.resolve().parent.name):
            return [HandIn(file, listed.get(student.key, student)) for file in files]
    read_id = partial(typed_id, assignment=assignment)
    everyone = roster or Roster(list(known.values()))
    placed = with_own_folder(files, given, everyone, assignment.name, read_id)
    is_class_zip = placed is files and is_archive(given)
    found = owners(placed, roster, assignment.name, is_class_zip, read_id)
    # Without a roster, a student keeps the spelling of their first hand-in.
    spelled = {} if roster else {student.key: student for student in known.values()}
    return [replace(x, student=x.student and spelled.get(x.student.key, x.student)) for x in found]


def _write_tables(
    folder: Folder,
    batch: Batch,
    book: Gradebook,
    typed: TypedMarks,
    history: History,
    upload: Upload,
    assignment: Assignment,
) -> tuple[list[Result], list[Change]]:
    records = [batch.records[slug] for slug in sorted(batch.records)]
    while True:  # the instructor may have saved grades.csv at any moment until now
        if edited := spreadsheet.edits(folder):
            typed.take(folder.path / "grades.csv", batch.records)
        results = results_of(records, book, assignment)
        if spreadsheet.edits(folder) == edited:
            break
    upload.ask_about_other_grades(results)
    changes = history.note(results, set(typed.taken), typed.answered + typed.refusals)
    if edited:
        print(
            _(
                "Marks taken from your edits to grades.csv: {count}. That file is now {name}.",
                count=len(typed.taken) + len(typed.answered),
                name=spreadsheet.keep_edited(folder, edited).name,
            )
        )
    spreadsheet.write_grades(folder, results, assignment, history.number, get_language())
    spreadsheet.write_history(folder, history, get_language())
    return results, changes if history.number > 1 else []  # at first every score is new


def _tell(
    results: list[Result],
    changes: list[Change],
    upload: Upload,
    folder: Folder,
    assignment: Assignment,
    count: int,
) -> None:
    lines = [
        f"{x['student_id']}: {arrows(x)}{'. ' * bool(x['points'])}{x['reason']}" for x in changes
    ]
    for result in results:
        if result.needs_a_look:
            lines.append(f"{result.record.student_id}: {result.remarks(get_language())}")
    for file in folder.not_graded:
        lines.append(_("Not graded: {path}. {reason}", path=file["path"], reason=file["reason"]))
    statuses = Counter(result.record.status for result in results)
    tally = ", ".join(
        _(text, count=statuses[status]) for status, text in TALLY.items() if statuses[status]
    )
    done = Phrase("{tally}. Notebooks run this time: {count}.")
    if not assignment.is_run:
        done = Phrase("{tally}. Notebooks read this time: {count}.")
    lines.append(_(done, tally=tally or "0", count=count))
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
    for reason, ids in upload.left_out.items():
        lines.append(
            _("Left out of the upload: {ids}. {reason}", ids=", ".join(ids), reason=reason)
        )
    lines.append(
        _("Wrote grades.csv, history.csv, summary.html and feedback/ in {path}", path=folder.path)
    )
    print(*map(printable, lines), sep="\n")
