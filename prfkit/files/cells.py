"""One pass over a table, which gathers the chosen columns."""

from collections.abc import Callable
from functools import partial, reduce

from ..inputs import Array
from ..text import _
from .body import Body
from .classes import Classes
from .columns import Chooser
from .doubts import check_formulas
from .groups import Groups
from .numbers import Numbers
from .refusals import Refusals, spread
from .repeats import Repeats
from .request import kind_of
from .sheets import Column
from .totals import Totals
from .units import Units


class Cells:
    """The array of each role, and the doubts that came up on the way."""

    def __init__(
        self,
        chooser: Chooser,
        columns: dict[str, Column],
        declared: list[str],
        name: str,
        on_batch: Callable[[], object],
    ) -> None:
        header, truth = chooser.header, columns["truth"]
        self.columns, self.doubts = columns, list(check_formulas(header, columns))
        labelled = {
            role: column
            for role, column in columns.items()
            if role in ("truth", "pred")
            or (kind_of(role) == "against" and not chooser.holds_scores(column, truth))
        }
        self.classes = Classes(labelled, declared)
        groups = {role: Groups(x) for role, x in columns.items() if kind_of(role) == "group"}
        numbers = {
            role: Numbers(column, role, expect_commas=header.sheet.delimiter == ";")
            for role, column in columns.items()
            if role not in labelled and role not in groups and role != "unit"
        }
        units = {"unit": Units(columns["unit"])} if "unit" in columns else {}
        adders = {role: partial(self.classes.add, role) for role in labelled}
        adders |= {role: partial(found.add) for role, found in (numbers | groups | units).items()}
        read = {column.index for role, column in columns.items() if role not in groups}
        every = (Column(i, cell, header.sheet.counting) for i, cell in enumerate(header.cells))
        unread = [column for column in every if column.index not in read]
        totals, repeats = Totals(unread), Repeats([] if "count" in columns or units else unread)
        refusals = Refusals(columns, chooser.refusals)

        body = Body(header, truth)
        for batch, rows in body:
            for role, add in adders.items():
                add(*refusals.answers(role, batch, rows))
            totals.add(batch, rows)
            repeats.add(batch)
            on_batch()
        if not self.classes.labels():
            problem = _(
                "{name} has a header but no rows under it. Add a row for each example.", name=name
            )
            raise ValueError(problem)

        self.refused, self.numeric = refusals.masks(), set(numbers)
        self.doubts += [*self.classes.check(), *body.notes()]
        answers = {role: found.array() for role, found in (numbers | units).items()}
        answers |= {role: self.classes.array(role) for role in labelled}
        self.arrays: dict[str, Array] = {
            role: spread(values, self.refused.get(role)) for role, values in answers.items()
        }
        if groups:
            names = [found.names(is_part=len(groups) > 1) for found in groups.values()]
            self.arrays["group"] = reduce(lambda left, right: left + " / " + right, names)
        self.doubts += [doubt for found in groups.values() for doubt in found.doubts()]
        self.doubts += totals.doubts(answers.get("score", answers.get("confidence")), truth)
        self.doubts += repeats.doubts(answers["truth"], len(self.classes.labels()))
