"""Take marks that were typed into the latest grades.csv. An older copy is refused whole."""

import re
from collections.abc import Iterator
from pathlib import Path

from prfkit.coursework import normal_id
from prfkit.inputs import plain
from prfkit.text import Phrase, _
from prfkit.text.cells import number_in, quoted

from ...lms import Row, header_key, read_table
from ...publishing import output
from ...publishing.assignment import Assignment
from ..dilemmas import ARRIVED, KEEP, REPLACE
from ..folder import Folder, Record
from ..intake.roster import row_fault
from .book import Gradebook
from .history import Change, History
from .spreadsheet import LAST_WRITTEN, edits, keep_edited

ROW_KEY = re.compile(r"e(\d+)r(\d+)(?:-(\w+))?")  # a line's edition, row and dilemma
A_SUM = Phrase("It is a sum. Type into the question's own column.")
NO_NOTEBOOK = Phrase("No notebook has been graded. Type the student's points into total.")
Edit = tuple[str, str, float, bool]  # the student, the column, the points, and if they are doubtful


class TypedMarks:
    """`take` may be called again when the table has been saved again."""

    def __init__(
        self, folder: Folder, book: Gradebook, history: History, assignment: Assignment
    ) -> None:
        self._folder, self._book, self._history = folder, book, history
        self._items = {item.name: item for item in assignment.items}
        self.answered: list[Change] = []
        self.taken: dict[tuple[str, str], float] = {}
        self.refusals: list[Change] = []

    def take(self, records: dict[str, Record]) -> bytes | None:
        """Gives the table, if it was edited. Nothing is taken unless all of it makes sense."""
        if not (edited := edits(self._folder)):
            return None
        path = self._folder.path / "grades.csv"
        self.refusals, marks, answers, keys = [], list[Edit](), [], dict[str, str]()
        for number, row in read_table(path, ("studentid",)).rows.items():
            try:
                if found := self._student(row, records):
                    record, edition = found
                    if record.slug in keys:
                        raise ValueError(
                            _(
                                "the ID {id} appears twice. Give each student one row.",
                                id=quoted(record.student_id),
                            )
                        )
                    keys[record.slug] = row.get("rowkey", "")
                    marks += self._edits(row, record, edition)
                    answers += self._answer(row, record)
            except ValueError as problem:
                raise row_fault(path, number, str(problem)) from None
        self._require_latest(path, set(keys.values()))
        for record, key, word in answers:
            record.answers = record.answers | {key: word}
            if key.startswith(ARRIVED) and word == REPLACE:
                record.total = None
            self._folder.save(record)
            reason = Phrase("You decided: {word}.", word=word)
            self.answered.append(Change(student_id=record.student_id, points={}, reason=reason))
        for slug, item, points, needs_review in marks:
            if item == "total":
                records[slug].total, records[slug].total_for = points, records[slug].standing
                self._folder.save(records[slug])
            else:
                self._book.mark_by_hand(slug, item, points, needs_review)
            self.taken[slug, item] = points
        return edited

    def _require_latest(self, path: Path, keys: set[str]) -> None:
        """An older copy is set aside, since its edits cannot be told from its old marks."""
        latest = self._folder.path / LAST_WRITTEN
        if keys <= {x.get("rowkey", "") for x in read_table(latest, ("studentid",)).rows.values()}:
            return
        kept = keep_edited(self._folder, path.read_bytes())
        path.unlink()
        output.write(path, latest.read_bytes())
        raise ValueError(
            _(
                "grades.csv was an older copy, or its row_key was changed, so nothing was taken "
                "from it. It is now {name}, and grades.csv is the latest table again. "
                "Open that, type your new marks into it, and run this command again.",
                name=kept.name,
            )
        )

    def _answer(self, row: Row, record: Record) -> list[tuple[Record, str, str]]:
        """It is to the dilemma that the table showed, whatever this run has opened since."""
        if not (word := plain(row.get("decision", ""))):
            return []
        if word not in (KEEP, REPLACE):
            raise ValueError(_("decision is {cell}. Enter keep or replace.", cell=quoted(word)))
        key = ROW_KEY.fullmatch(row.get("rowkey", ""))
        if not (key and key[3]):
            self._refuse(record, "decision", word, Phrase("This row asked for none there."))
            return []
        return [] if record.answers.get(key[3]) == word else [(record, key[3], word)]

    def _student(self, row: Row, records: dict[str, Record]) -> tuple[Record, int] | None:
        """Whose row it is, and its edition."""
        cell, keyed = row.get("studentid", "").removeprefix("'"), None
        edition = self._history.number  # format 1 had no row keys
        key = ROW_KEY.fullmatch(row.get("rowkey", ""))
        if key and 0 < int(key[1]) <= self._history.number:
            edition = int(key[1])
            slugs = dict(enumerate(self._history.editions[edition - 1]["marks"], 1))
            keyed = records.get(slugs.get(int(key[2]), ""))
        # Excel drops an ID's zeros, or writes 1.23E+10, which fits nobody.
        bare = normal_id(cell).lstrip("0")
        fitting = [x for x in records.values() if normal_id(x.student_id).lstrip("0") == bare]
        if keyed and (keyed in fitting or not fitting):
            return keyed, edition
        fitting = [x for x in fitting if normal_id(x.student_id) == normal_id(cell)] or fitting
        if cell and len(fitting) == 1:
            return fitting[0], edition
        if not cell or not any(row.get(header_key(name)) for name in self._items):
            return None
        raise ValueError(
            _(
                "it is not clear who {id} is. Type the ID in full, or delete the row.",
                id=quoted(cell),
            )
        )

    def _edits(self, row: Row, record: Record, edition: int) -> Iterator[Edit]:
        """Each cell that differs from what was written there, or was taken earlier in this run."""
        slug, is_behind = record.slug, record.edition > edition  # the notebook has run since
        marks = self._book.marks(slug) if record.status == "graded" else {}
        most = {name: item.points for name, item in self._items.items()}
        most["total"] = sum(most.values())  # for a student with no notebook to mark
        for name in "score", *most:
            cell, mark = row.get(header_key(name), ""), marks.get(name)
            points = number_in(cell)
            known = self.taken.get((slug, name), self._history.marks(slug, edition).get(name))
            if not cell or (points is not None and points == known):
                continue
            if name == "score" or (name == "total" and marks and record.total is None):
                self._refuse(record, name, cell, A_SUM if marks else NO_NOTEBOOK)
            elif plain(cell) == KEEP and name != "total":
                if mark and mark.needs_review and mark.points is not None and not is_behind:
                    yield slug, name, mark.points, False
            elif points is None or not 0 <= points <= most[name]:
                problem = Phrase("{name} is {cell}. Enter a number from 0 to {most}.")
                raise ValueError(_(problem, name=name, cell=quoted(cell), most=f"{most[name]:g}"))
            elif name == "total":
                if points != record.total:
                    yield slug, name, points, False
            elif mark is None:
                self._refuse(record, name, cell, NO_NOTEBOOK)
            elif mark.by_hand and mark.points not in (points, known):  # changed in Formgrader too
                conflict = Phrase(
                    "It conflicts with the newer mark {points}, which stays. "
                    "To change that, type it into the new grades.csv.",
                    points=f"{mark.points:g}",
                )
                self._refuse(record, name, cell, conflict)
            elif points != mark.points:
                has_changed = self._items[name].is_written or mark.points != known
                yield slug, name, points, is_behind and has_changed

    def _refuse(self, record: Record, name: str, cell: str, why: Phrase) -> None:
        reason = Phrase(
            "{cell} for {name} in grades.csv was not taken. {why}",
            cell=quoted(cell),
            name=name,
            why=why,
        )
        self.refusals.append(Change(student_id=record.student_id, points={}, reason=reason))
