"""From a file or a DataFrame to checked arrays, with a record of what was assumed on the way."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from ..datasets import Predictions
from ..inputs import Array, warn
from ..text import _
from .body import Body
from .cells import Cells
from .classes import Meaning
from .columns import CONTENTS, Chooser, sheet_advice
from .doubts import check_tallies, doubt_pred, doubt_scores, doubt_truth
from .headers import Header, Wanted, find_header
from .joining import joined, read_truths
from .names import Rank
from .opening import Source, name_of, opened
from .options import option
from .progress import progress
from .refusals import refusal_words
from .request import Names, Request, kind_of
from .sheets import Column


class Rival(NamedTuple):
    """Another model's column."""

    name: str
    values: Array
    is_score: bool
    refused: Array | None


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class FilePredictions(Predictions):
    """Predictions, and how they were read."""

    name: str  # of the file, without its folder
    encoding: str | None  # None unless it is a text file
    sheet: str | None  # None unless it is a workbook
    columns: Mapping[str, str]  # the header used for "truth", "pred", "score" and so on
    unused: Sequence[str]  # the other headers
    labels: Mapping[Meaning, str]  # each value in the arrays, with its spelling in the file
    notes: Sequence[str]  # where the file allows another reading
    confidence: Array | None = None
    count: Array | None = None
    weight: Array | None = None
    unit: Array | None = None  # a number for each, the same where rows belong together
    group: Array | None = None
    rivals: Sequence[Rival] = ()
    refused: Array | None = None  # where the model gave no answer, if it may refuse
    truth_from: str | None = None  # the name of the file of true labels, if that is another

    @property
    def against(self) -> Array | None:
        return self.rivals[0].values if self.rivals else None

    @property
    def against_is_score(self) -> bool:
        return bool(self.rivals) and self.rivals[0].is_score

    def __repr__(self) -> str:
        read_as = f", read as {self.encoding}" if self.encoding else ""
        return super().__repr__().removesuffix(">") + read_as + ">"


def read_predictions(
    path: Source,
    truth: str | None = None,
    pred: str | None = None,
    score: str | None = None,
    encoding: str | None = None,
    *,
    sheet: str | None = None,
    confidence: str | None = None,
    count: str | None = None,
    weight: str | None = None,
    group: Names = None,
    against: str | None = None,
) -> FilePredictions:
    """The true labels, predictions and scores in a file, a DataFrame or a dict of columns.

    `truth`, `pred` and `score` name columns. Usual names such as "actual" are found unasked;
    pass "" to leave out a column that would be found. Other columns are read only when named.
    """
    request = Request(
        truth=truth,
        pred=pred,
        score=score,
        confidence=confidence,
        count=count,
        weight=weight,
        group=group,
        against=against,
        sheet=sheet,
        encoding=encoding,
    )
    with reading(path, request) as (data, _body):
        return data


@contextmanager
def reading(source: Source, request: Request) -> Iterator[tuple[FilePredictions, Body]]:
    """The predictions, and their whole rows, which can be read for as long as this is open."""
    wanted: Wanted = request.wanted()
    name, refusals, truths = name_of(source), refusal_words(request.abstain), None
    sheet = None if request.sheet is None else str(request.sheet)
    if request.truth_from is not None:
        truths = read_truths(request.truth_from, wanted, request.encoding)
    with opened(source, request.encoding) as (file, sheets):
        asked = {**wanted, "truth": None} if truths else wanted
        header, others = find_header(sheets, asked, name, sheet)
        likely = [other for other in others if other.fit(asked) or other.length > header.length * 2]
        passed_over = [sheet_advice(header, likely)] if likely and sheet is None else []
        doubts: list[str] = []
        if truths:
            header, wanted, doubts = joined(header, truths, wanted, refusals, name)
        chooser = Chooser(header, others, refusals)
        with progress(file, name) as on_batch:
            cells = _read(chooser, wanted, request.class_names(), name, on_batch)
        columns, arrays, refused = cells.columns, cells.arrays, cells.refused
        used = {column.name for column in columns.values()} | {request.id}
        unused = [column for column in header.columns if column.name not in used]
        doubts += [*_doubts(header, chooser, wanted, cells, unused), *cells.doubts]
        for doubt in doubts:
            warn(doubt)
        data = FilePredictions(
            y_true=arrays["truth"],
            y_pred=arrays.get("pred"),
            y_score=arrays.get("score"),
            confidence=arrays.get("confidence"),
            count=arrays.get("count"),
            weight=arrays.get("weight"),
            unit=arrays.get("unit"),
            group=arrays.get("group"),
            rivals=[
                Rival(column.name, arrays[role], role in cells.numeric, refused.get(role))
                for role, column in columns.items()
                if kind_of(role) == "against"
            ],
            refused=refused.get("pred", refused.get("score")),
            truth_from=truths.name if truths else None,
            name=name,
            encoding=header.sheet.encoding,
            sheet=header.sheet.name,
            columns={role: column.name for role, column in columns.items()},
            unused=[column.name for column in unused],
            labels=cells.classes.labels(),
            notes=[*doubts, *passed_over, *header.sheet.notes],
        )
        yield data, Body(header, columns["truth"])


def column_names(
    path: Source, encoding: str | None = None, *, sheet: str | None = None
) -> list[str]:
    """The names in a file's header, even where none is one that `read_predictions` knows."""
    with opened(path, encoding) as (_file, sheets):
        return [column.name for column in find_header(sheets, {}, name_of(path), sheet)[0].columns]


def sheet_names(path: Source) -> list[str]:
    """A workbook's visible sheets; none for any other format."""
    with opened(path, None) as (_file, sheets):
        return [sheet.name for sheet in sheets if sheet.name]


def _read(
    chooser: Chooser, wanted: Wanted, classes: list[str], name: str, on_batch: Callable[[], object]
) -> Cells:
    """A column that was only guessed at never spoils a table that can do without it."""

    def read(**changes: str) -> Cells:
        return Cells(chooser, chooser.columns({**wanted, **changes}), classes, name, on_batch)

    try:
        cells = read()
    except ValueError as error:
        if not (role := chooser.spare_role(wanted)):
            raise
        fault = _("No {contents} were used.", contents=_(CONTENTS[role])) + f" {error}"
    else:
        arrays = cells.arrays
        is_spare = "score" in arrays and _is_label_pred(chooser, wanted, cells)
        return read(pred="") if is_spare and (arrays["pred"] == arrays["truth"]).all() else cells
    cells = read(**{role: ""})
    cells.doubts.append(fault)
    return cells


def _is_label_pred(chooser: Chooser, wanted: Wanted, cells: Cells) -> bool:
    """Whether `label` was taken for the predictions. It may yet be a copy of the truth."""
    column = cells.columns.get("pred")
    return bool(column and not wanted["pred"] and chooser.rank(column) == Rank.LABEL)


def _doubts(
    header: Header, chooser: Chooser, wanted: Wanted, cells: Cells, unused: list[Column]
) -> Iterator[str]:
    columns, pred, scores = cells.columns, cells.arrays.get("pred"), cells.arrays.get("score")
    yield from check_tallies(header, unused, wanted, cells.arrays["truth"], pred)
    if _is_label_pred(chooser, wanted, cells):
        yield _(
            "Column {truth} was taken for the truth, and column {pred} for the predictions. "
            "If that is wrong, use {option}.",
            truth=columns["truth"],
            pred=columns["pred"],
            option=option("truth", "pred"),
        )
    if scores is None or len(cells.classes.labels()) > 2:
        return
    if pred is None and not wanted["truth"] and chooser.rank(columns["truth"]) >= Rank.LABEL:
        yield from doubt_truth(header, columns["truth"], unused, cells.classes, scores)
    if pred is not None and chooser.spare_role(wanted) == "pred":
        yield from doubt_pred(columns["pred"], scores, pred)
    yield from doubt_scores(columns["score"], scores, pred)
