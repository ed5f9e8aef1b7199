"""From a table to checked arrays. Where the table allows two readings, stop."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..datasets import Predictions
from ..inputs import Array, warn
from ..text import _
from ..text.cells import number_in, quoted
from . import cells, roles
from .cells import ALMOST_ONE, BLANK, Meaning, meaning_of, sample_of
from .formats import Sought, Source, read_table
from .roles import KNOWN, Wanted, is_model, kind_of, named
from .tables import Column, Table, key_of, option, say, stop, text_of

Names = str | Sequence[str] | None
ID = re.compile(r".*(id|index|idx|番号)|row(name|number)?s?")
TALLY = re.compile(
    r"n|cnt|(row|sample|case)?(counts?|freq|frequency)|countof.*|anzahl|カウント"
    r"|(n|num)(rows|cases|samples|examples|obs)|(.*の)?(件数|個数|人数|度数|頻度)(/.*)?"
)
CAPTION = re.compile(
    r"(?i)\W*((sum|mean|average|avg|median|all|overall|gesamt|moyenne)(s|me)?|(\S+ |sub-?)?totals?"
    r"|(\S+ )?([合総小集]?計|平均値?|中央値|全体))\W*"
)


class Rival(NamedTuple):
    """Another model's column."""

    name: str
    values: Array
    is_score: bool
    refused: Array | None


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class FilePredictions(Predictions):
    """Predictions, and how they were read."""

    table: Table  # the whole rows
    columns: Mapping[str, str]  # the header used for "truth", "pred", "score" and so on
    labels: Mapping[Meaning, str]  # each value in the arrays, with its spelling in the file
    notes: Sequence[str]  # what became of rows that lack a group or a true label
    confidence: Array | None = None
    count: Array | None = None
    weight: Array | None = None
    unit: Array | None = None  # a number for each, the same where rows belong together
    group: Array | None = None
    rivals: Sequence[Rival] = ()
    refused: Array | None = None  # where the model gave no answer, if it may refuse

    @property
    def against(self) -> Array | None:
        return self.rivals[0].values if self.rivals else None

    def __repr__(self) -> str:
        read_as = f", read as {self.table.encoding}" if self.table.encoding else ""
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
    unit: str | None = None,
    group: Names = None,
    against: str | None = None,
    classes: str | Sequence[object] | None = None,
) -> FilePredictions:
    """The true labels, predictions and scores in a file, a DataFrame or a dict of columns.

    `truth`, `pred` and `score` name columns. Usual names such as "actual" are found unasked;
    pass "" to leave out a column that would be found. Other columns are read only when named.
    """
    data = read(path, locals())
    for note in data.notes:
        warn(note)
    return data


def column_names(
    path: Source, encoding: str | None = None, *, sheet: str | None = None
) -> list[str]:
    """The names in a file's header, even where none is one that `read_predictions` knows."""
    return read_table(path, Sought(KNOWN), encoding, sheet).names


def each(given: Any) -> list[Any]:
    """An option that may be given once, several times or not at all."""
    if isinstance(given, Iterable) and not isinstance(given, str):
        return list(given)
    return [] if given is None else [given]


def read(
    source: Source, options: Mapping[str, Any], scored: Sequence[bool] = ()
) -> FilePredictions:
    """`options` are keywords of `summarise`. `scored` tells which rivals surely hold scores."""
    wanted = _wanted(options)
    sought = Sought(KNOWN, named={key_of(name) for name in wanted.values() if name})
    table = _with_rows(source, sought, options["encoding"], options["sheet"])
    truth, notes = None, list[str]()
    if wanted["id"] is not None:
        labelled = _with_rows(options["truth_from"], sought, options["encoding"], None)
        table, truth, notes = _joined(table, labelled, wanted, options["subset"])
    columns = roles.chosen_columns(table, wanted | {"truth": None} if truth else wanted, truth)
    used = {column.name for role, column in columns.items() if kind_of(role) != "group"}
    unused = [column for column in table.columns if column.name not in used]
    _check_totals(unused, is_counted=bool(columns.keys() & {"count", "weight"}))

    refused = _refusals(columns, options.get("abstain"))
    answers = {x: c.take(~refused[x]) if x in refused else c for x, c in columns.items()}
    rivals = [role for role in columns if kind_of(role) == "against"]
    numeric = {role for role in columns if role in cells.NUMBERS}
    numeric |= {role for role, is_scored in zip(rivals, scored, strict=False) if is_scored}
    numeric |= {
        x for x in rivals if roles.holds_scores(answers[x], columns["truth"], whole_too=True)
    }
    labelling = [x for x in ("truth", "pred", *rivals) if x in columns and x not in numeric]
    classes = options.get("classes")
    declared = re.split("[,、]", classes) if isinstance(classes, str) else each(classes)
    found, labels = cells.labels_in([answers[x] for x in labelling], list(map(str, declared)))
    arrays = dict(zip(labelling, found, strict=True))
    arrays |= {role: cells.numbers_in(answers[role], role) for role in columns if role in numeric}
    # A refused row repeats an answer, which is never judged.
    arrays |= {role: arrays[role][np.cumsum(~mask) - 1] for role, mask in refused.items()}

    groups = [column for role, column in columns.items() if kind_of(role) == "group"]
    blank = _("the cell is empty. Such rows are the group {name}.", name=quoted(BLANK))
    notes += [str(x.fault(x.first_with(""), blank)) for x in groups if "" in x.texts()]
    data = FilePredictions(
        y_true=arrays["truth"],
        y_pred=arrays.get("pred"),
        y_score=arrays.get("score"),
        confidence=arrays.get("confidence"),
        count=arrays.get("count"),
        weight=arrays.get("weight"),
        unit=pd.factorize(cells.ids_in(columns["unit"]))[0] if "unit" in columns else None,
        group=cells.groups_in(groups) if groups else None,
        rivals=[Rival(columns[x].name, arrays[x], x in numeric, refused.get(x)) for x in rivals],
        refused=refused.get("pred", refused.get("score")),
        table=table,
        columns={role: column.name for role, column in columns.items()},
        labels=labels,
        notes=notes,
    )
    if data.y_score is not None and len(labels) == 2:
        _check_scores(data, columns, unused, wanted)
    if wanted["count"] is None and wanted["weight"] is None:
        _check_counts(data, [column for column in unused if column not in groups])
    if wanted["unit"] is None and data.count is None and data.weight is None:
        _check_repeats(data, unused)
    return data


def _wanted(options: Mapping[str, Any]) -> dict[str, str | None]:
    single = ("truth", "pred", "score", "confidence", "count", "weight", "unit", "id")
    wanted = {role: options.get(role) for role in single}
    for pair in ("score", "confidence"), *combinations(("count", "weight", "unit"), 2):
        if all(map(wanted.get, pair)):
            raise stop("Use {option}, but not both.", option=option(*pair))
    is_joined = options.get("truth_from") is not None
    if is_joined != (wanted["id"] is not None) or (options.get("subset") and not is_joined):
        raise stop("Give both --truth-from and --id, the column that the two files share.")
    if wanted["confidence"]:
        wanted["score"] = ""
    several = {"group": dict.fromkeys(each(options["group"])), "against": each(options["against"])}
    for kind, names in several.items():
        wanted |= {kind if n == 1 else f"{kind} {n}": x for n, x in enumerate(names, 1)}
    return {role: None if name is None else str(name) for role, name in wanted.items()}


def _with_rows(source: Source, sought: Sought, encoding: str | None, sheet: str | None) -> Table:
    table = read_table(source, sought, encoding, sheet)
    if table.columns[0].cells.empty:
        raise stop("{name} has a header but no rows. Add a row for each example.", name=table.name)
    return table


def _joined(
    table: Table, labelled: Table, wanted: Wanted, is_subset: bool
) -> tuple[Table, Column, list[str]]:
    """The rows that both tables have, with the columns of both; the truth; and any notes."""
    try:
        key = named(labelled, str(wanted["id"]), "id")
        rest = [column for column in labelled.columns if column.name and column is not key]
        if name := wanted["truth"]:
            truth = named(labelled, name, "truth")
        else:
            truth = rest[0] if len(rest) == 1 else roles.truth_in(labelled, rest)
        theirs = _unique_ids(key)
    except ValueError as error:
        raise ValueError(f"{labelled.name}: {error}") from None
    ours = _unique_ids(named(table, str(wanted["id"]), "id"))
    places = theirs.get_indexer(ours)
    is_labelled = places >= 0
    unanswered, unlabelled = theirs.delete(places[is_labelled]), ours[~is_labelled]
    notes = [
        _("These IDs are not in {name}, and cannot be judged: {ids}.", name=x.name, ids=_some(ids))
        for x, ids in ((table, unanswered), (labelled, unlabelled))
        if len(ids)
    ]
    if not is_labelled.any():
        raise ValueError(" ".join([say("The two files share no ID. Check --id."), *notes]))
    if len(unanswered) and not is_subset:
        advice = say("Add their predictions, or use --subset if they were left out on purpose.")
        raise ValueError(f"{notes[0]} {advice}")
    borrowed = {
        column: replace(
            column.take(places[is_labelled]),
            name=column.name + f" ({labelled.name})" * bool(table.called(column.name)),
            file=labelled.name,
        )
        for column in dict.fromkeys([*rest, truth])
    }
    columns = [*(column.take(is_labelled) for column in table.columns), *borrowed.values()]
    return replace(table, columns=columns), borrowed[truth], notes


def _unique_ids(column: Column) -> pd.Index:
    ids = pd.Index(cells.ids_in(column), dtype=object)
    if (is_repeat := ids.duplicated()).any():
        problem = _("these IDs are repeated: {ids}.", ids=_some(ids[is_repeat].unique()))
        raise column.fault(is_repeat.argmax(), problem, _("Keep one row for each."))
    return ids


def _some(ids: pd.Index) -> str:
    return _("{ids} ({count} in all)", ids=quoted(*ids[:6], most=5), count=f"{len(ids):,}")


def _refusals(columns: Mapping[str, Column], word: object) -> dict[str, Array]:
    """For each column of a model, where it gave this word or nothing."""
    refused = {}
    for role in filter(is_model, columns if word is not None else ()):
        main = "pred" if "pred" in columns else "score"  # whose refusal holds for its scores too
        column = columns[role if kind_of(role) == "against" else main]
        words = "", meaning_of(str(word))
        refused[role] = column.spread([meaning_of(text) in words for text in column.texts()])
        if refused[role].all():
            raise stop("Column {name} holds nothing but refusals.", name=column)
    return refused


def _check_totals(unused: list[Column], is_counted: bool) -> None:
    """A word such as "Total" in the last row alone. In counted rows it may head a whole block."""
    for column in [*unused[:3], *unused[3:][-1:]]:
        if CAPTION.fullmatch(text_of(column.cells.iloc[-1])):
            block = np.flatnonzero(column.distinct[0] == column.distinct[0][-1])
            if 0 < block[0] == len(column.cells) - (len(block) if is_counted else 1):
                problem = _("this looks like a row of totals or means. Delete it.")
                raise column.fault(block[0], problem, _("If it is an example, move it to the top."))


def _check_scores(
    data: FilePredictions, columns: Mapping[str, Column], unused: list[Column], wanted: Wanted
) -> None:
    """A score may be the confidence in a prediction, and a vague truth may be that prediction."""
    answered = slice(None) if data.refused is None else ~data.refused
    assert data.y_score is not None
    scores, truth = data.y_score[answered], columns["truth"]
    low, high = scores.min(), scores.max()
    is_high = any(top / 2 <= low < high <= top * ALMOST_ONE for top in (1, 100))
    if data.y_pred is not None:
        is_confidence = is_high and not _is_cut(scores, data.y_pred[answered])
    else:
        is_vague = roles.is_vague_truth(truth) and not wanted["truth"] and not truth.file
        is_doubted = is_vague and (is_high or _is_cut(scores, data.y_true[answered]))
        suspects = unused if is_high or is_doubted else []
        twins = [x for x in suspects if x.name and sample_of(x) == sample_of(truth)]
        if twins and is_doubted and len(sample_of(truth)) == 2:
            problem = _("Which is the truth, {a} or {b}?", a=truth, b=twins[0])
            raise roles.ask(data.table, problem, "truth")
        is_confidence = is_high and bool(twins)
    if is_confidence and not wanted["score"]:
        raise stop(
            "Column {column} is never under a half, so it may be the confidence in the "
            "predicted label. If so, name it with --confidence. If it is the score of the "
            "positive label, name it with --score.",
            column=columns["score"],
        )


def _is_cut(scores: Array, labels: Array) -> bool:
    """Whether some threshold on the scores gives exactly these labels."""
    first, rest = scores[labels == labels[0]], scores[labels != labels[0]]
    return bool(not len(rest) or first.min() > rest.max() or first.max() < rest.min())


def _check_counts(data: FilePredictions, unused: list[Column]) -> None:
    """A row may stand for many examples, as its header says, or where no outcome has two rows."""
    is_once_each = (
        data.y_pred is not None
        and 2 < len(data.y_true) <= len(data.labels) ** 2
        and len(set(zip(data.y_true, data.y_pred, strict=True))) == len(data.y_true)
    )
    for column in unused:
        is_tally = bool(TALLY.fullmatch(column.key))
        if not (is_tally or (is_once_each and not ID.fullmatch(column.key))):
            continue
        texts = [text for text in column.texts(200) if text]
        numbers = [x for x in map(number_in, texts) if x is not None and x >= 0]
        is_numbering = len(column.distinct[1]) == len(data.y_true) and {*np.diff(numbers)} == {1}
        if len(numbers) <= len(texts) / 2 or set(numbers) == {1}:
            continue
        if not is_numbering or (is_tally and is_once_each):
            is_count = "weight" not in column.key and all(x.is_integer() for x in numbers)
            raise stop(
                "Column {column} may say how many examples each row stands for. If so, name it "
                'with {option}. If each row is one example, use --count "".',
                column=column,
                option=option("count" if is_count else "weight"),
            )


def _check_repeats(data: FilePredictions, unused: list[Column]) -> None:
    """An example keeps its true label when it is repeated, as a fold or a site does not."""
    for column in [column for column in unused if ID.fullmatch(column.key)][:3]:
        if len(column.distinct[1]) > 0.9 * len(data.y_true):
            continue
        rows = pd.DataFrame({"id": column.spread(column.texts(), object), "truth": data.y_true})
        rows = rows[rows.id != ""]
        examples = rows.id.nunique()
        is_repeated = max(10, 2 * len(data.labels)) <= examples <= 0.9 * len(rows)
        if is_repeated and len(rows.drop_duplicates()) == examples:
            raise stop(
                "The IDs in column {name} repeat, which would make the intervals too narrow. "
                'Name it with --unit. If each row is a separate example, use --unit "".',
                name=column,
            )
