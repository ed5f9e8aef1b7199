"""One pass over a table, which gathers the chosen columns."""

from collections.abc import Callable

from ..inputs import Array
from ..text import _
from .body import Body
from .classes import Classes
from .columns import Chooser
from .doubts import check_formulas
from .headers import Header
from .numbers import Numbers
from .sheets import Column
from .totals import Totals


class Cells:
    """The array of each role, and the doubts that came up on the way."""

    def __init__(
        self, header: Header, columns: dict[str, Column], name: str, on_batch: Callable[[], object]
    ) -> None:
        self.columns, self.doubts = columns, list(check_formulas(header, columns))
        labelled: list[str] = [role for role in ("truth", "pred", "against") if role in columns]
        self.against_is_score = "against" in columns and Chooser(header, []).holds_scores(
            columns["against"], columns["truth"]
        )
        labelled = labelled[:-1] if self.against_is_score else labelled
        self.classes = Classes(*(columns[role] for role in labelled))
        labels = {(self.classes, columns[role]): role for role in labelled}
        if "group" in columns:
            labels[Classes(columns["group"]), columns["group"]] = "group"
        numbers = {
            role: Numbers(column, role, expect_commas=header.sheet.delimiter == ";")
            for role, column in columns.items()
            if role not in (*labelled, "group")
        }
        read = {column.index for role, column in columns.items() if role != "group"}
        every = (Column(i, cell, header.sheet.counting) for i, cell in enumerate(header.cells))
        totals = Totals([column for column in every if column.index not in read])

        body = Body(header, columns["truth"])
        for batch, rows in body:
            for classes, column in labels:
                classes.add(column, column.cells(batch), rows)
            for role, collector in numbers.items():
                collector.add(columns[role].cells(batch), rows)
            totals.add(batch, rows)
            on_batch()
        if not self.classes.labels():
            problem = _(
                "{name} has a header but no rows under it. Add a row for each example.", name=name
            )
            raise ValueError(problem)

        self.doubts += [*self.classes.check(), *body.notes()]
        self.arrays: dict[str, Array] = {role: found.array() for role, found in numbers.items()}
        self.arrays |= {role: self.classes.array(columns[role]) for role in labelled}
        for (classes, column), role in labels.items():
            if role == "group":
                self.arrays[role] = classes.spellings(column)
        scores = self.arrays.get("score", self.arrays.get("confidence"))
        self.doubts += totals.doubts(scores, columns["truth"])
