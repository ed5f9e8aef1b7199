"""Each edition of grades.csv: its marks, and why they differ from those of the one before."""

from collections import defaultdict
from datetime import datetime
from typing import TypedDict

from prfkit.text import Phrase, _

from ...publishing.assignment import Assignment
from ..folder import Folder, read_json, write_json
from .results import Result

Points = dict[str, float | None]  # by the column of grades.csv
TYPED = Phrase("Typed into grades.csv.")


class Change(TypedDict):
    student_id: str
    points: dict[str, list[float | None]]  # before and after; empty if no points changed
    reason: Phrase


class Edition(TypedDict):
    time: str
    marks: dict[str, Points]  # by slug, in the order of the rows
    changes: list[Change]


class History:
    def __init__(self, folder: Folder, assignment: Assignment) -> None:
        self._has_score = assignment.is_run
        self._path = folder.path / "records" / "history" / "editions.json"
        self.editions: list[Edition] = []
        if self._path.exists():
            self.editions = read_json(self._path, _("Restore it from a copy."))["editions"]

    @property
    def number(self) -> int:
        """Of the latest edition. The first is 1."""
        return len(self.editions)

    def marks(self, slug: str, number: int) -> Points:
        return self.editions[number - 1]["marks"].get(slug, {}) if number else {}

    def note(
        self, results: list[Result], typed: set[tuple[str, str]], notices: list[Change]
    ) -> list[Change]:
        """What has changed since the last edition, which makes a new one if anything has."""
        changes = [change for result in results for change in self._changes(result, typed)]
        marks = {result.record.slug: result.points for result in results}
        latest = self.editions[-1]["marks"] if self.editions else {}
        was_run = any(result.record.edition > self.number for result in results)
        if was_run or changes or notices or list(marks.items()) != list(latest.items()):
            self.add(marks, changes + notices)
        return changes + notices

    def add(self, marks: dict[str, Points], changes: list[Change]) -> None:
        time = datetime.now().astimezone().isoformat(" ", "seconds")
        self.editions.append(Edition(time=time, marks=marks, changes=changes))
        write_json(self._path, {"editions": self.editions})

    def _changes(self, result: Result, typed: set[tuple[str, str]]) -> list[Change]:
        record, now = result.record, result.points
        before = self.marks(record.slug, self.number)
        by_reason: dict[Phrase, dict[str, list[float | None]]] = defaultdict(dict)
        cause = record.cause if record.edition > self.number else None
        if cause:  # a new file is worth telling of, even where its marks are the same
            by_reason[cause] = (
                {"score": [before.get("score"), now["score"]]} if self._has_score else {}
            )
        if (record.slug, "total") in typed:
            by_reason[TYPED]["total"] = [before.get("total"), now["total"]]
        for name, mark in result.marks.items():
            is_typed = (record.slug, name) in typed
            if before.get(name) == now[name]:
                if not is_typed:
                    continue
                reason = Phrase("You chose to keep this mark.")
            elif is_typed:
                reason = TYPED
            elif cause and not mark.by_hand:
                reason = cause
            else:
                reason = Phrase("Changed by hand in the gradebook.")
            if reason is not cause or before.get("score") is not None:
                by_reason[reason][name] = [before.get(name), now[name]]
        return [
            Change(student_id=record.student_id, points=points, reason=reason)
            for reason, points in by_reason.items()
        ]


def arrows(change: Change) -> str:
    """In ASCII, for any terminal."""
    return ", ".join(
        f"{name} {' -> '.join('-' if x is None else f'{x:g}' for x in pair)}"
        for name, pair in change["points"].items()
    )
