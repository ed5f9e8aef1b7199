"""Canvas, as its content_zipper.rb writes names and its gradebook_importer.rb reads grades."""

import re

from prfkit.inputs import plain
from prfkit.text import Phrase, _
from prfkit.text.cells import number_in, quoted

from .common import Export, Label
from .tables import Row, Table, header_key

SYSTEM = "Canvas"
AFTER_THE_NAME = re.compile(
    r"(?P<late>LATE_)?(?:anon_(?P<alias>[^\W_]+)|(?P<number>[0-9]+))"
    r"_(?P<upload>[0-9]+)_(?P<rest>.+)"
)
ASSIGNMENT = re.compile(r"(?P<title>.*) \((?P<number>\d+)\)")


def labels_in(file_name: str) -> list[Label]:
    """`name_LATE_501_9001_hw1.ipynb`. The name may itself hold digits and `_`, or be left out."""
    labels = []
    for start in [0, *(gap.end() for gap in re.finditer("_", file_name))]:
        name, found = file_name[: max(0, start - 1)], AFTER_THE_NAME.fullmatch(file_name, start)
        if found and name.split("_")[-1] not in ("LATE", "anon"):
            label = Label(
                SYSTEM,
                prefix=file_name[: found.end("upload")],
                rest=found["rest"],
                name=name,
                number=found["number"] or "",
                alias=found["alias"] or "",
                upload=int(found["upload"]),
                is_late=bool(found["late"]),
            )
            if label.alias and not name:
                return [label]
            labels += [label] if label.number else []
    return labels


class Grades(Export):
    """Grades → Export."""

    system, encoding = SYSTEM, "utf-8"
    renames_feedback = True
    how_to_upload = Phrase(
        "Canvas previews the grades, but sends the feedback at once: read feedback/ first."
    )

    @staticmethod
    def fits(table: Table) -> bool:
        return {"id", "section"} <= set(table.headers) and bool(table.find("student", "lastname"))

    def identifier(self, row: Row) -> str:
        return row.get("id", "")

    def column(self, titles: list[str], wanted: str | None) -> str:
        assignments = {
            key: found
            for key, header in self.table.headers.items()
            if (found := ASSIGNMENT.fullmatch(header)) and "read only" not in self._points(key)
        }
        # A title must be made of ours alone: "hw1 quiz" is another assignment.
        ours = re.compile(f"(?:{'|'.join(map(re.escape, map(_letters, titles)))})+")
        fitting = [
            key
            for key, found in assignments.items()
            if (
                header_key(wanted) in (key, header_key(found["title"]), found["number"])
                if wanted
                else ours.fullmatch(_letters(found["title"]))
            )
        ]
        if len(fitting) == 1:
            return fitting[0]
        if not assignments:
            raise ValueError(
                _("The Canvas export has no assignment. Publish it, and export the grades again.")
            )
        raise ValueError(
            _(
                "It is not clear which Canvas assignment is {name}. "
                "Pass --lms-column with one of {titles}.",
                name=quoted(wanted or titles[0]),
                titles=quoted(*(assignments[key][0] for key in fitting or assignments)),
            )
        )

    def obstacle(self, row: Row, column: str, grade: float) -> Phrase | None:
        if row.get(column) != "N/A":
            return None
        return Phrase(
            "Canvas shows N/A, and imports no grade there. Either the assignment is anonymous, and "
            "its grades are not posted yet, or it is not assigned to this student. "
            "Post the grades or assign it, and export again."
        )

    def most(self, row: Row, column: str) -> float | None:
        return number_in(self._points(column))

    def _points(self, column: str) -> str:
        for row in self.table.rows.values():
            if "Points Possible" in row.values():
                return row.get(column, "")
        return ""

    def grades(self, column: str, graded: list[tuple[Row, str]]) -> list[list[str]]:
        """No other column, as a blank erases a grade; no Points Possible row, which sets them."""
        about = ["ID", "SIS User ID", "SIS Login ID", "Section"]
        if not {"sisuserid", "sisloginid"} <= set(self.table.headers):
            about = ["ID", "Section"]
        return [["Student", *about, self.table.headers[column]]] + [
            [_name(row), *(row.get(header_key(header), "") for header in about), grade]
            for row, grade in graded
        ]

    def feedback_path(self, row: Row, downloaded: str, file_name: str) -> str | None:
        """The importer takes the first two numbers between `_` for the user and their upload."""
        if not (labels := labels_in(f"{downloaded}_{file_name}")):
            return None
        name = re.sub(r"\W", "", labels[-1].name)
        if not name or any(map(str.isdecimal, name.split("_"))):
            name = "student"
        late = "LATE_" * bool(labels[-1].is_late)
        return f"{name}_{late}{self.identifier(row)}_{labels[-1].upload}_{file_name}"


def _name(row: Row) -> str:
    return row.get("student") or f"{row.get('lastname', '')}, {row.get('firstname', '')}"


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", plain(text))
