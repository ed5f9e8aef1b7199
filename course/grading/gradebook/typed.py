"""Take marks that were typed into the latest grades.csv. An older copy is refused whole."""

import re
from pathlib import Path

from prfkit.coursework import normal_id
from prfkit.inputs import plain
from prfkit.text import Phrase, _
from prfkit.text.cells import number_in, quoted

from ...lms import Row, header_key, read_table
from ...publishing.assignment import Assignment
from ..dilemmas import ARRIVED, KEEP, REPLACE
from ..folder import Folder, Record, store
from ..intake.roster import row_fault
from .book import Gradebook
from .history import Change, History, Points
from .spreadsheet import LAST_WRITTEN, keep_edited

ROW_KEY = re.compile(r"e(\d+)r(\d+)(?:-(\w+))?")  # a line's edition, row and dilemma
A_SUM = Phrase("It is a sum. Type into the question's own column.")
NO_NOTEBOOK = Phrase("No notebook has been graded. Type the student's points into total.")
Edit = tuple[str, str, float, bool]  # the student, the column, the points, and if they are doubtful


class TypedMarks:
    """`take` may be called again when the table has been saved again."""

    def __init__(
        self, folder: Folder, book: Gradebook, history: History, assignment: Assignment
    ) -> None:
        self._book, self._history, self._items = book, history, assignment.items
        self._folder, self._most = folder, sum(item.points for item in assignment.items)
        self.answered: list[Change] = []
        self.taken: dict[tuple[str, str], float] = {}
        self.refusals: list[Change] = []

    def take(self, path: Path, records: dict[str, Record]) -> None:
        """Nothing is taken unless the whole table makes sense."""
        self.refusals, marks, answers, keys = [], [], [], dict[str, str]()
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
                    marks += self._total(row, record, edition)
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

    def _require_latest(self, path: Path, keys: set[str]) -> None:
        """An older copy is set aside, since its edits cannot be told from its old marks."""
        latest = self._folder.path / LAST_WRITTEN
        if keys <= {x.get("rowkey", "") for x in read_table(latest, ("studentid",)).rows.values()}:
            return
        kept = keep_edited(self._folder, path.read_bytes())
        path.unlink()
        store(path, latest.read_bytes())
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

    def _total(self, row: Row, record: Record, edition: int) -> list[Edit]:
        """A student with no notebook to mark is given a total, and nothing else."""
        cell = row.get("total", "")
        points, known = number_in(cell), self._known(record, edition).get("total")
        if not cell or (points is not None and points in (known, record.total)):
            return []
        if record.status == "graded" and record.total is None:
            self._refuse(record, "total", cell, A_SUM)
            return []
        if points is None or not 0 <= points <= self._most:
            raise _not_a_mark("total", self._most, cell)
        return [(record.slug, "total", points, False)]

    def _known(self, record: Record, edition: int) -> Points:
        """The row as it was written, with what this run has already taken from it."""
        taken = {name: x for (slug, name), x in self.taken.items() if slug == record.slug}
        return self._history.marks(record.slug, edition) | taken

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
        if len(fitting) > 1:
            fitting = [x for x in fitting if normal_id(x.student_id) == normal_id(cell)]
        if cell and len(fitting) == 1:
            return fitting[0], edition
        if not cell or not any(row.get(header_key(item.name)) for item in self._items):
            return None
        raise ValueError(
            _(
                "it is not clear who {id} is. Type the ID in full, or delete the row.",
                id=quoted(cell),
            )
        )

    def _edits(self, row: Row, record: Record, edition: int) -> list[Edit]:
        known, slug, edits = self._known(record, edition), record.slug, []
        is_behind = record.edition > edition  # the notebook has run since the table was written
        marks = self._book.marks(slug) if record.status == "graded" else {}

        if (cell := row.get("score")) and number_in(cell) != known.get("score"):
            self._refuse(record, "score", cell, A_SUM if marks else NO_NOTEBOOK)
        for item in self._items:
            cell, mark = row.get(header_key(item.name), ""), marks.get(item.name)
            points, expected = number_in(cell), known.get(item.name)
            if plain(cell) == KEEP:
                if mark and mark.needs_review and mark.points is not None and not is_behind:
                    edits.append((slug, item.name, mark.points, False))
                continue
            if not cell or (points is not None and points == expected):
                continue
            if points is None or not 0 <= points <= item.points:
                raise _not_a_mark(item.name, item.points, cell)
            if mark is None:
                self._refuse(record, item.name, cell, NO_NOTEBOOK)
            elif points == mark.points:
                continue
            elif mark.by_hand and mark.points != expected:  # changed in Formgrader too
                self._refuse(record, item.name, cell, _conflict(mark.points))
            else:
                is_doubtful = is_behind and (item.is_written or mark.points != expected)
                edits.append((slug, item.name, points, is_doubtful))
        return edits

    def _refuse(self, record: Record, name: str, cell: str, why: Phrase) -> None:
        reason = Phrase(
            "{cell} for {name} in grades.csv was not taken. {why}",
            cell=quoted(cell),
            name=name,
            why=why,
        )
        self.refusals.append(Change(student_id=record.student_id, points={}, reason=reason))


def _conflict(points: float | None) -> Phrase:
    return Phrase(
        "It conflicts with the newer mark {points}, which stays. "
        "To change that, type it into the new grades.csv.",
        points="-" if points is None else f"{points:g}",
    )


def _not_a_mark(name: str, most: float, cell: str) -> ValueError:
    return ValueError(
        _(
            "{name} is {cell}. Enter a number from 0 to {most}.",
            name=name,
            cell=quoted(cell),
            most=f"{most:g}",
        )
    )
