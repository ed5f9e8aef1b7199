"""Work out what each student's record should become, before any notebook is run."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from typing import Any

from prfkit.coursework import normal_id
from prfkit.text import Phrase, _
from prfkit.text.cells import quoted

from ...lms import Label
from ...publishing import output
from ...publishing.assignment import Assignment
from ..dilemmas import BLANK, REPLACE, key_of
from ..folder import Folder, Record, slug_of
from .choice import Candidate, best, candidates, is_outdated, typed_id
from .directory import HandIn
from .files import file_at
from .notebooks import Unreadable, parse
from .roster import Roster, Student


class Intake:
    """`is_ordered` says that the instructor named the very file, which is graded come what may."""

    def __init__(
        self, assignment: Assignment, folder: Folder, earlier: dict[str, Record], is_ordered: bool
    ) -> None:
        self._assignment, self._folder, self._is_ordered = assignment, folder, is_ordered
        self.records = {slug: replace(record) for slug, record in earlier.items()}
        self.offered: set[str] = set()  # the students whose chosen file is among this run's
        self.set_aside: list[dict[str, Any]] = []

    def take(self, hand_ins: list[HandIn], roster: Roster | None) -> None:
        for record in self.records.values():
            if record.answers.get(key_of(BLANK, record.blank, record.file_digest)) == REPLACE:
                kept = file_at(self._folder.copy_of(record, record.blank), self._folder.path)
                for blank in candidates([HandIn(kept)], self._assignment)[0]:
                    self._choose(record, blank)
        owned: dict[Student, list[HandIn]] = {x: [] for x in roster.students} if roster else {}
        for hand_in in hand_ins:
            if hand_in.student:
                owned.setdefault(hand_in.student, []).append(hand_in)
            else:
                self._list(hand_in.file.path, "", hand_in.remark or self._why_stray(hand_in))
        is_alone = sum(each.student is not None for each in hand_ins) == 1
        for student, theirs in owned.items():
            record = self.records.setdefault(slug_of(student.id), Record(student.id))
            record.student_id, record.name = student.id, student.name or record.name
            if theirs:
                self._take_files(record, theirs, is_alone)
            elif record.status == "missing":
                record.notes = [Phrase("No file was found.")]
            if roster and roster.export:
                record.account = roster.account(student)
                is_late = roster.export.is_late(student.row)
                if is_late is not None and record.path:
                    record.is_late = is_late

    def _take_files(self, record: Record, hand_ins: list[HandIn], is_alone: bool) -> None:
        readable, reasons = candidates(hand_ins, self._assignment)
        outdated = [
            x for x in readable if not self._is_ordered and is_outdated(x, record, is_alone)
        ]
        chosen = best([each for each in readable if each not in outdated])
        if chosen and self._would_erase(record, chosen):
            record.blank, chosen = chosen.digest, None
        for each in readable:
            if each.digest == record.blank and not chosen:
                self._keep(record, each)
                reasons[each.hand_in.file] = Phrase("It holds no answers.")
            elif chosen and each.digest != chosen.digest:
                instead = Phrase("{path} was graded instead.", path=chosen.hand_in.file.path)
                reasons[each.hand_in.file] = instead
            elif not chosen:
                reasons[each.hand_in.file] = Phrase(
                    "The work that is newer, or that you chose, stays. To change to this file, "
                    "give {copy} in place of the hand-ins.",
                    copy=self._keep(record, each),
                )
        record.file_notes = [
            Phrase("Not graded: {path}. {reason}", path=file.path, reason=reason)
            for file, reason in reasons.items()
        ]
        for file, reason in reasons.items():
            self._list(file.path, record.student_id, reason)
        if chosen:
            self._choose(record, chosen)
        elif record.status != "graded":
            record.status, record.notes, record.file_notes = "unreadable", record.file_notes, []
            record.file_digest = " ".join(sorted(file.digest() for file in reasons))
        elif not readable:
            record.file_notes.append(Phrase("The score is that of {path}.", path=record.path))
        record.seen = sorted({*record.seen, *(each.digest for each in readable)})
        _note_download(record, [each.label for each in hand_ins if each.label])

    def _would_erase(self, record: Record, chosen: Candidate) -> bool:
        is_new = record.status == "graded" and chosen.digest != record.file_digest
        return is_new and chosen.work.is_blank and not self._is_ordered

    def _choose(self, record: Record, chosen: Candidate) -> None:
        self.offered.add(record.slug)
        self._keep(record, chosen)
        if chosen.digest != record.file_digest:
            if record.status == "graded":
                record.replaced = sorted({*record.replaced, record.file_digest} - {chosen.digest})
            record.file_digest, record.path, record.blank = chosen.digest, "", ""
        if not record.path:
            record.path, record.modified = chosen.hand_in.file.path, chosen.hand_in.file.modified[0]
        if chosen.hand_in.remark:
            record.file_notes.append(chosen.hand_in.remark)
        work = chosen.work
        record.language, record.is_model_answer = work.language, work.is_model_answer
        record.other_ids = [x for x in work.written_for if x != normal_id(record.student_id)]
        record.typed_id = work.typed_id if work.typed_id in record.other_ids else ""

    def _keep(self, record: Record, candidate: Candidate) -> str:
        path = self._folder.copy_of(record, candidate.digest)
        output.write(path, candidate.content)
        return str(path)

    def _why_stray(self, hand_in: HandIn) -> Phrase:
        if typed := typed_id(hand_in.file, self._assignment):
            return Phrase("It matches no student. The ID in it is {id}.", id=typed[:40])
        return Phrase("It matches no student.")

    def _list(self, path: str, student_id: str, reason: Phrase) -> None:
        self.set_aside.append({"path": path, "student_id": student_id, "reason": reason})


def _note_download(record: Record, labels: list[Label]) -> None:
    """Feedback goes back to a file of the latest upload: if there is a choice, to the notebook."""
    latest = max(labels, key=lambda label: label.upload, default=None)
    if not latest or latest.upload < record.latest_upload:
        return
    label = max(labels, key=lambda x: (x.rest.lower().endswith((".ipynb", ".zip")), x.upload))
    record.downloaded_as, record.uploaded_as = label.prefix, label.rest
    record.latest_upload = latest.upload
    record.is_late = record.is_late if latest.is_late is None else latest.is_late


def require_own_worksheet(
    roster: Roster, records: dict[str, Record], hand_ins: list[HandIn], assignment: Assignment
) -> None:
    """Moodle numbers the class anew for each assignment, and names that assignment nowhere."""
    if not (roster.export and roster.export.numbers_by_assignment):
        return
    renumbered = [
        (student, record)
        for student in roster.students
        if (record := records.get(slug_of(student.id))) and record.status != "missing"
        if record.account.startswith(roster.export.system)
        if record.account != roster.account(student)
    ]
    # Work on this assignment that bears a new number shows that the old one was the wrong one.
    proofs = [x for x in hand_ins if x.label and x.student and x.label.number == x.student.lms_id]
    if renumbered and not any(candidates([each], assignment)[0] for each in proofs):
        student, record = renumbered[0]
        raise ValueError(
            _(
                "The roster is another assignment's worksheet: {student} is {now} in it, and "
                "{then} in {name}. Download the worksheet of {name}, and give it with --roster.",
                student=student.id,
                now=student.lms_id,
                then=record.account.split()[-1],
                name=assignment.name,
            )
        )


def require_own_sources(hand_ins: list[HandIn], folder: Folder, assignment: Assignment) -> None:
    """Another key would mark the work wrongly, and that includes the work that was kept."""
    kept = [folder.copy_of(x) for x in folder.records().values() if x.status == "graded"]
    files = [x.file for x in hand_ins if x.student]
    for file in files + [file_at(path, folder.path) for path in kept if path.exists()]:
        with suppress(Unreadable):
            stamp = parse(file.read())[1]
            made_from = str(stamp.get("made_from", ""))  # an earlier release did not record it
            is_this = stamp.get("assignment") == assignment.name
            if is_this and made_from and not assignment.grades(made_from):
                raise ValueError(
                    _(
                        "{path} was released from other sources than {sources}. Name its own with "
                        "--sources. If your folder is a mended copy of them, add the line {line} "
                        "to {list} there.",
                        path=file.path,
                        sources=assignment.folder,
                        line=ascii(made_from[:40])[1:-1],
                        list=assignment.handouts.name,
                    )
                )


def settle_ids(records: dict[str, Record], accepted: list[str]) -> None:
    """A wrong ID is a slip of the hand, unless a classmate has it or typed it too."""
    for student_id in accepted:
        record = records.get(slug_of(student_id))
        if not record or not record.other_ids:
            waiting = [each.student_id for each in records.values() if each.other_ids]
            raise ValueError(
                _(
                    "--accept-id {id}: no such student has a notebook with another ID in it. "
                    "Give the student's own ID, and their hand-in. Those who have one: {ids}.",
                    id=quoted(student_id),
                    ids=quoted(*waiting) or "0",
                )
            )
        record.accepted_ids = record.other_ids
    claims = Counter(
        each for x in records.values() for each in [normal_id(x.student_id), *x.other_ids]
    )
    for record in records.values():
        contested = [x for x in record.other_ids if claims[x] > 1 and x not in record.accepted_ids]
        record.contested_id = contested[0] if contested else ""
