"""From a file or a DataFrame to checked arrays, with a record of what was assumed on the way."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from ..datasets import Predictions
from ..inputs import Array, warn
from ..text import _
from .cells import Cells
from .classes import Meaning
from .columns import CONTENTS, Chooser, sheet_advice
from .doubts import check_tallies, doubt_pred, doubt_scores, doubt_truth
from .headers import Header, Wanted, find_header
from .names import Rank
from .opening import Source, name_of, opened
from .options import option
from .progress import progress
from .sheets import Column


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
    group: Array | None = None
    against: Array | None = None
    against_is_score: bool = False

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
    group: str | None = None,
    against: str | None = None,
) -> FilePredictions:
    """The true labels, predictions and scores in a file, a DataFrame or a dict of columns.

    `truth`, `pred` and `score` name columns. Usual names such as "actual" are found unasked;
    pass "" to leave out a column that would be found. Other columns are read only when named.
    """
    given = (truth, pred, "" if confidence and not score else score, confidence, count, weight)
    names = (None if name is None else str(name) for name in (*given, group, against))
    wanted, name = dict(zip(CONTENTS, names, strict=True)), name_of(path)
    for pair in ("score", "confidence"), ("count", "weight"):
        if all(map(wanted.get, pair)):
            raise ValueError(_("Use {option}, but not both.", option=option(*pair)))
    with opened(path, encoding) as (file, sheets), progress(file, name) as on_batch:
        header, others = find_header(sheets, wanted, name, None if sheet is None else str(sheet))
        chooser = Chooser(header, others)
        cells = _read(header, chooser, wanted, name, on_batch)
        unused = [column for column in header.columns if column not in cells.columns.values()]
        doubts = [*_doubts(header, chooser, wanted, cells, unused), *cells.doubts]
    rivals = [other for other in others if other.fit(wanted) or other.length > header.length * 2]
    passed_over = [sheet_advice(header, rivals)] if rivals and sheet is None else []
    for doubt in doubts:
        warn(doubt)
    arrays = cells.arrays
    return FilePredictions(
        y_true=arrays.pop("truth"),
        y_pred=arrays.pop("pred", None),
        y_score=arrays.pop("score", None),
        **arrays,
        against_is_score=cells.against_is_score,
        name=name,
        encoding=header.sheet.encoding,
        sheet=header.sheet.name,
        columns={role: column.name for role, column in cells.columns.items()},
        unused=[column.name for column in unused],
        labels=cells.classes.labels(),
        notes=[*doubts, *passed_over, *header.sheet.notes],
    )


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
    header: Header, chooser: Chooser, wanted: Wanted, name: str, on_batch: Callable[[], object]
) -> Cells:
    """A column that was only guessed at never spoils a table that can do without it."""

    def read(**changes: str) -> Cells:
        return Cells(header, chooser.columns({**wanted, **changes}), name, on_batch)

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
