"""Give each role its column: by the name that was asked for, or by a header that is known."""

from ..text import Phrase, _
from .body import Body
from .classes import code_of, meaning_of
from .headers import Header, Wanted, sheets_of
from .names import KNOWN, Rank
from .options import option
from .request import kind_of
from .sheets import Column, letter, quoted

CONTENTS = {
    "truth": Phrase("true labels"),
    "pred": Phrase("predicted labels"),
    "score": Phrase("scores"),
    "confidence": Phrase("confidences"),
    "count": Phrase("counts"),
    "weight": Phrase("weights"),
    "group": Phrase("groups"),
    "unit": Phrase("units"),
    "against": Phrase("the other model"),
}


class Chooser:
    def __init__(
        self, header: Header, other_sheets: list[Header], refusals: set[str] | None = None
    ) -> None:
        self.header, self._other_sheets, self.refusals = header, other_sheets, refusals or set()

    def found(self, wanted: Wanted) -> dict[str, Column]:
        """The one column of each role that has any."""
        fitting = self._fitting(wanted)
        for role, columns in fitting.items():
            if len({column.name for column in columns}) > 1:
                problem = _(
                    "Several columns could hold the {contents}: {columns}.",
                    contents=_(CONTENTS.get(kind_of(role), "ID")),
                    columns=", ".join(map(str, columns[:30])),
                )
                raise self.ask(problem, role)
            if len(columns) > 1:
                self._require_alike(columns)
        return {role: fitting[role][0] for role in wanted if fitting.get(role)}

    def columns(self, wanted: Wanted) -> dict[str, Column]:
        """The truth, the predictions or the scores or both, and any others that were named."""
        chosen = self.found(wanted)
        if "truth" not in chosen:
            raise self.ask(_("No column of true labels was recognised."), "truth")
        if "confidence" in chosen and "pred" not in chosen:
            raise self.ask(_("A confidence needs the column of predicted labels."), "pred")
        if not chosen.keys() & {"pred", "score"}:
            problem = _("No column of predictions or scores was recognised.")
            raise self.ask(problem, "pred", "score")
        for role in chosen:
            is_model = kind_of(role) in ("pred", "score", "confidence", "against")
            if is_model and chosen[role] == chosen["truth"]:
                problem = _("Column {column} cannot be judged against itself.", column=chosen[role])
                raise self.ask(problem, role)
        return chosen

    def spare_role(self, wanted: Wanted) -> str | None:
        """A role found under a less usual header, where the table would do without it."""
        fitting = self._fitting(wanted)
        for role, other in ("pred", "score"), ("score", "pred"):
            if fitting[role] and fitting[other] and wanted[role] is None:
                is_unusual = self.rank(fitting[role][0]) in (Rank.SPECIFIC, Rank.VAGUE)
                if is_unusual and (wanted[other] or self.rank(fitting[other][0]) == Rank.USUAL):
                    return role
        return None

    def rank(self, column: Column) -> Rank:
        return KNOWN[self.header.keys[column.index]][1]

    def holds_scores(self, column: Column, truth: Column | None) -> bool:
        """Whether its first cells are fractions, or many numbers that are not true labels."""
        gaps = {"", *map(meaning_of, self.refusals)}
        values = [value for value in self.header.sample(column) if value not in gaps]
        labels = set(self.header.sample(truth)) if truth else set()
        others = [value for value in values if value not in labels]
        is_scale = len(labels) <= 2 < len(set(others)) and len(others) > len(values) / 2
        has_fraction = any(isinstance(value, float) for value in others)
        return (is_scale or has_fraction) and not any(isinstance(value, str) for value in values)

    def _fitting(self, wanted: Wanted) -> dict[str, list[Column]]:
        header = self.header
        named = {role: self._named(name, role) for role, name in wanted.items() if name}
        taken = {column for role in named if kind_of(role) != "group" for column in named[role]}
        taken |= set(header.borrowed)
        known: dict[str, list[Column]] = {"truth": [], "pred": [], "score": []}
        for column in header.columns:
            if header.keys[column.index] in KNOWN and column not in taken:
                known[KNOWN[header.keys[column.index]][0]].append(column)
        truth = next(iter(named.get("truth") or self._best(known["truth"])), None)
        # R and Keras call their scores "pred".
        misnamed = [c for c in known["pred"] if self.rank(c) and self.holds_scores(c, truth)]
        known["pred"] = [column for column in known["pred"] if column not in misnamed]
        known["score"] = known["score"] or misnamed
        known = {role: known[role] if wanted.get(role) is None else [] for role in known}
        found = {role: self._best(columns) for role, columns in known.items()} | named
        if len(known["truth"]) > 1:
            self._settle_truth(known["truth"], found, wanted)
        return found

    def _settle_truth(
        self, rivals: list[Column], found: dict[str, list[Column]], wanted: Wanted
    ) -> None:
        """The more specific header is the truth, and `label` beside it the prediction."""
        sample = self.header.sample
        if found["pred"]:
            said = set(sample(found["pred"][0]))
            comparable = [c for c in rivals if self.rank(c) == Rank.USUAL or said & set(sample(c))]
            found["truth"] = self._best(comparable or rivals)
            return
        label = [c for c in rivals if self.rank(c) == Rank.LABEL and c not in found["truth"]]
        if not label:
            return
        true, labelled = sample(found["truth"][0]), sample(label[0])
        is_foreign = found["score"] and not set(true) & set(labelled)
        pairs, kinds = len(set(zip(true, labelled, strict=True))), len(set(labelled))
        if is_foreign and pairs == kinds == len(set(true)) > 1:
            found["truth"] = label  # the same column twice, as codes and as words
        elif wanted["pred"] is None and not (is_foreign and kinds > len(set(true)) + 1):
            found["pred"] = label

    def _require_alike(self, twins: list[Column]) -> None:
        """Columns of one name are one column, if they hold the same."""
        for row, cells in Body(self.header, twins[0]).rows():
            values = {cells[column.index] for column in twins}
            if len(values) > 1 and len(set(map(code_of, values))) > 1:
                place = letter if self.header.sheet.is_grid else str
                problem = _(
                    "{place}: columns {columns} are both named {name}, but their values "
                    "differ. Give them different names.",
                    place=_(self.header.sheet.counting, row=row),
                    columns=", ".join(place(column.index) for column in twins),
                    name=quoted(twins[0].name),
                )
                raise ValueError(problem)

    def _best(self, columns: list[Column]) -> list[Column]:
        lowest = min(map(self.rank, columns), default=None)
        return [column for column in columns if self.rank(column) == lowest]

    def _named(self, name: str, role: str) -> list[Column]:
        if columns := self.header.called(name):
            return columns
        if holders := [header for header in self._other_sheets if header.called(name)]:
            problem = _(
                "The column {name} is on another sheet: {sheets}.",
                name=quoted(name),
                sheets=sheets_of(holders),
            )
            raise self.ask(problem, role)
        raise self.ask(_("There is no column {name}.", name=quoted(name)), role)

    def ask(self, problem: str, *roles: str) -> ValueError:
        header, sheet = self.header, self.header.sheet
        if header.row > 1 and header.cells[0].startswith('{"'):
            problem = _("Row {row} begins JSON. Delete the lines around the JSON.", row=header.row)
            return ValueError(problem)
        names = quoted(*(column.name for column in header.columns))
        parts = [
            problem,
            _("The header in row {row} has {names}.", row=header.row, names=names)
            if sheet.is_grid
            else _("The columns are {names}.", names=names),
            _("Name the column with {option}.", option=option(*map(kind_of, roles))),
        ]
        if sheet.is_grid and any(map(self._is_headed_by_a_value, header.columns[:30])):
            advice = _(
                "If that row is an example, the file has no header: "
                "add a first row of names, such as actual,predicted."
            )
            parts.insert(2, advice)
        if self._other_sheets:
            parts.append(sheet_advice(header, self._other_sheets))
        if sheet.encoding not in (None, "utf-8") and not names.isascii():
            parts.append(
                _(
                    "If these names look garbled, the file is not {encoding}: use {option}.",
                    encoding=sheet.encoding,
                    option=option("encoding"),
                )
            )
        return ValueError(" ".join(parts))

    def _is_headed_by_a_value(self, column: Column) -> bool:
        name = meaning_of(column.name)
        return not isinstance(name, str) or name in self.header.sample(column)


def sheet_advice(header: Header, others: list[Header]) -> str:
    return _(
        "The sheet {sheet} was read, and not {others}. Choose another with {option}.",
        sheet=sheets_of([header]),
        others=sheets_of(others),
        option=option("sheet"),
    )
