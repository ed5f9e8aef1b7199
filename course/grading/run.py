"""One run of `grade`: match the files, run what is new, take typed marks, write the reports."""

import contextlib
from pathlib import Path

from prfkit.text import _, set_language

from .dilemmas import note_roster
from .folder import Folder, slug_of
from .gradebook import spreadsheet
from .gradebook.book import Gradebook
from .gradebook.history import History
from .gradebook.migration import migrate
from .gradebook.results import results_of
from .gradebook.safety import database_errors, require_whole
from .gradebook.typed import TypedMarks
from .intake.files import files_in, is_archive
from .intake.owners import hand_ins_of
from .intake.roster import read_roster
from .intake.taking import Intake, require_own_sources, require_own_worksheet, settle_ids
from .returning.feedback import write_feedback
from .returning.summary import write_summary
from .returning.terminal import tell
from .returning.upload import Upload, clear_upload, column_for
from .running.batch import Batch
from .running.kernel import Limits
from .settings import Settings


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
        handed_out = {Path(name).name for name in assignment.files}  # it comes back with the work
        files = [file for file in files if file.parts[-1] not in handed_out] or files
        if settings.roster:
            listing = settings.roster.resolve()
            files = [file for file in files if (submissions / file.path).resolve() != listing]
        graded = [x for x in folder.records().values() if x.status == "graded"]
        roster = roster and roster.spelled_as(graded)
        hand_ins = hand_ins_of(files, submissions, roster, folder, assignment)
        require_own_sources(hand_ins, folder, assignment)
        if roster:
            require_own_worksheet(roster, folder.records(), hand_ins, assignment)
        stack.enter_context(folder.locked())
        require_whole(folder, {slug_of(each.student.id) for each in hand_ins if each.student})
        book = stack.enter_context(contextlib.closing(Gradebook(folder, assignment)))
        settings.store(folder)
        migrate(folder, assignment)
        pages = map(folder.feedback, folder.records().values())
        folder.require_ours(folder.path / "summary.html", folder.path / "history.csv", *pages)
        if settings.roster:
            note_roster(folder, settings.roster)

        history = History(folder, assignment)
        batch = Batch(assignment, folder, book, limits, history.number + 1)
        typed = TypedMarks(folder, book, history, assignment)
        typed.take(batch.records)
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
        records = [batch.records[slug] for slug in sorted(batch.records)]
        while True:  # the instructor may have saved grades.csv at any moment until now
            edited = typed.take(batch.records)
            results = results_of(records, book, assignment)
            if spreadsheet.edits(folder) == edited:
                break
        upload.ask_about_other_grades(results)
        changes = history.note(results, set(typed.taken), typed.answered + typed.refusals)
        changes = changes if history.number > 1 else []  # at first every score is new
        if edited:
            name = spreadsheet.keep_edited(folder, edited).name
            print(_("Your edits to grades.csv were read. That file is now {name}.", name=name))
        spreadsheet.write_grades(folder, results, assignment, history.number)
        spreadsheet.write_history(folder, history)
        for result in results:
            write_feedback(folder, result, assignment)
        upload.write(folder, results)
        write_summary(folder, results, changes, upload, assignment)
    tell(results, changes, upload, folder, batch.count)
