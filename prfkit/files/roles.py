"""Give each role its column: by the name that was asked for, or by a header that is known."""

from collections.abc import Mapping
from itertools import product
from typing import Any

from ..text import Phrase, _
from ..text.cells import quoted
from .cells import code_of, has_numbers, sample_of
from .tables import Column, Table, key_of, option, say, stop

Wanted = Mapping[str, str | None]  # a role's column: by name, None to find it, or "" for none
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
USUAL, SPECIFIC, VAGUE = range(3)  # where several headers fit one role, the lowest wins
ENDINGS = "- label labels class value"
# A header is one word from each part, where - stands for none.
SCORES = "prob proba probs probability score"
HEADERS: list[Any] = [
    ("truth", VAGUE, "target obs observed reference outcome", ENDINGS),
    ("truth", VAGUE, "label y y_test class labels ラベル クラス 目的変数 実績 実測値"),
    ("truth", SPECIFIC, "true actual gold ground_truth gt", ENDINGS),
    ("truth", SPECIFIC, "label class y", "true actual"),
    ("truth", SPECIFIC, "truth correct real", "label class"),
    ("truth", SPECIFIC, "正解 実際 実際の 真 真の 教師", "ラベル クラス 値"),
    ("truth", USUAL, "y_true actual truth 正解 実際"),
    ("pred", SPECIFIC, "pred predicted prediction", ENDINGS),
    ("pred", SPECIFIC, "label class y", "pred predicted"),
    ("pred", SPECIFIC, "preds predictions y_hat scored_labels"),
    ("pred", SPECIFIC, "予測 推論 推定", "ラベル クラス 値 結果"),
    ("pred", USUAL, "y_pred predicted prediction 予測"),
    ("score", SPECIFIC, "- y y_pred pred predict predicted prediction", SCORES),
    ("score", SPECIFIC, "scores probabilities scored_probabilities"),
    ("score", SPECIFIC, "予測 陽性 推定", "確率 スコア"),
    ("score", VAGUE, "confidence 確信度 信頼度"),
    ("score", USUAL, "y_score score probability スコア 確率"),
]
KNOWN = {
    key_of("".join(words)): (role, rank)
    for role, rank, *parts in HEADERS
    for words in product(*map(str.split, parts))
}


def kind_of(role: str) -> str:
    """A second column of groups has the role "group 2", and so on."""
    return role.partition(" ")[0]


def is_vague_truth(column: Column) -> bool:
    return KNOWN.get(column.key) == ("truth", VAGUE)


def named(table: Table, name: str, role: str) -> Column:
    if column := _only(table, table.called(name), role):
        return column
    raise ask(table, _("There is no column {name}.", name=quoted(name)), role)


def truth_in(table: Table, free: list[Column]) -> Column:
    """The most specific header. `label` and `target` are equally vague."""
    fitting = _fitting(free, "truth")
    repetitive = [x for x in fitting if len(x.distinct[1]) <= max(2, len(x.cells) / 2)]
    is_vague = all(map(is_vague_truth, fitting))  # `obs` may number the rows, and `y` be a height
    if column := _only(table, _best(repetitive if is_vague and repetitive else fitting), "truth"):
        return column
    problem = _("No column of true labels was recognised. If the file has no header, add one.")
    raise ask(table, problem, "truth")


def chosen_columns(table: Table, wanted: Wanted, truth: Column | None) -> dict[str, Column]:
    """The truth, unless another file gave it; predictions, scores or both; and all those named."""
    chosen = {role: named(table, name, role) for role, name in wanted.items() if name}
    taken = {column.name for role, column in chosen.items() if kind_of(role) != "group"}
    free = [x for x in table.columns if x.name and x.name not in taken and not x.file]
    is_joined = truth is not None
    truth = truth or chosen.get("truth") or truth_in(table, free)
    free = [column for column in free if column.name != truth.name]
    said, scores = _fitting(free, "pred"), list(filter(has_numbers, _fitting(free, "score")))
    if not said and "pred" not in chosen:
        # Beside a surer truth, a model's answers are called `label`, or whatever a contest asks.
        vague = [x for x in free if x.key == "label" or (is_joined and is_vague_truth(x))]
        if not (scores or "score" in chosen):
            said = vague or (free if is_joined and len(free) == 1 else [])
        elif not wanted.get("truth"):
            said = [x for x in vague if sample_of(x) & sample_of(truth) and not _alike(x, truth)]
    misnamed = [column for column in said if holds_scores(column, truth)]  # as R and Keras do
    found = {"pred": [x for x in said if x not in misnamed], "score": scores or misnamed}
    for role, columns in found.items():
        if wanted.get(role) is None and (column := _only(table, _best(columns), role)):
            chosen[role] = column
    if "confidence" in chosen and "pred" not in chosen:
        raise ask(table, _("A confidence needs the column of predicted labels."), "pred")
    if not chosen.keys() & {"pred", "score"}:
        raise ask(table, _("No column of predictions or scores was recognised."), "pred", "score")
    for role, column in chosen.items():
        if is_model(role) and column is truth:
            problem = _("Column {column} cannot be judged against itself.", column=column)
            raise ask(table, problem, role)
    return {"truth": truth} | chosen


def is_model(role: str) -> bool:
    return kind_of(role) in ("pred", "score", "confidence", "against")


def holds_scores(column: Column, truth: Column, *, whole_too: bool = False) -> bool:
    """Whether it has numbers that are no true labels: fractions, or if allowed, a wide scale."""
    labels, values = sample_of(truth), sample_of(column)
    numbers = {value for value in values if not isinstance(value, str)}
    foreign = numbers - labels
    if any(isinstance(number, float) for number in foreign):
        return len(foreign) > 2 or foreign == numbers
    return whole_too and len(labels) <= 2 < len(foreign)


def ask(table: Table, problem: str, *roles: str) -> ValueError:
    """A stop that lists the columns, and names the option that chooses among them."""
    parts = [problem, _("The columns are {names}.", names=quoted(*table.names))]
    parts.append(_("Name the column with {option}.", option=option(*map(kind_of, roles))))
    if table.other_sheets:
        parts.append(
            say("To read {others} instead, use --sheet.", others=quoted(*table.other_sheets))
        )
    return ValueError(" ".join(parts))


def _fitting(columns: list[Column], role: str) -> list[Column]:
    return [column for column in columns if KNOWN.get(column.key, [""])[0] == role]


def _best(columns: list[Column]) -> list[Column]:
    ranks = [KNOWN.get(column.key, ("", VAGUE))[1] for column in columns]
    return [column for column, rank in zip(columns, ranks, strict=True) if rank == min(ranks)]


def _only(table: Table, columns: list[Column], role: str) -> Column | None:
    """Columns of one name are one column, if they hold the same."""
    listed = ", ".join(map(str, columns[:30])) if columns[1:] else ""
    if len({column.name for column in columns}) > 1:
        raise ask(table, _("Several columns fit: {all}.", all=listed), role)
    if not all(_alike(columns[0], twin) for twin in columns[1:]):
        raise stop("The columns {all} differ. Give them different names.", all=listed)
    return columns[0] if columns else None


def _alike(a: Column, b: Column) -> bool:
    first, second = (x.spread(list(map(code_of, x.texts())), object) for x in (a, b))
    return bool((first == second).all())
