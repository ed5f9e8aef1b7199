"""Tables that read cleanly and may mean something else."""

from collections.abc import Iterator, Mapping

import numpy as np

from ..inputs import Array
from ..text import _
from .body import Body
from .classes import Classes, meaning_of
from .headers import Header, Wanted
from .names import EVERYDAY, KNOWN, TALLY, WEIGHT
from .numbers import ALMOST_ONE
from .options import option
from .sheets import Column, quoted

ENOUGH = 10  # rows; fewer show any pattern by chance


def check_formulas(header: Header, columns: Mapping[str, Column]) -> Iterator[str]:
    formulas = header.sheet.formulas(header.row)
    for column in columns.values():
        if found := formulas.get(column.index):
            advice = _(
                "Open the workbook in a spreadsheet program, let it recalculate, and save it once."
            )
            if found.is_unsaved:
                problem = _("the formula has no saved value, or only a script's placeholder 0.")
                raise column.fault(found.row, f"{problem} {advice}")
            doubt = _(
                "Every formula in column {column} has the value 0, which may be a placeholder.",
                column=column,
            )
            yield f"{doubt} {advice}"


def check_tallies(
    header: Header, unused: list[Column], wanted: Wanted, truth: Array, pred: Array | None
) -> Iterator[str]:
    """A row may stand for many examples. Stop where both its header and its rows say so."""
    if wanted["count"] or wanted["weight"]:
        return
    is_once_each = (
        pred is not None
        and 1 < len(truth) <= len(header.sheet.top)
        and len(set(zip(truth.tolist(), pred.tolist(), strict=True))) == len(truth)
    )
    keys = header.keys
    named = [c for c in unused if TALLY.fullmatch(keys[c.index]) or WEIGHT.fullmatch(keys[c.index])]
    named = [column for column in named if is_once_each or keys[column.index] not in EVERYDAY]
    for column in named or (unused[::-1][:10] if is_once_each and len(truth) > 2 else []):
        values = header.sample(column)
        numbers = [value for value in values if not isinstance(value, str) and value >= 0]
        is_numbering = np.array_equal(np.diff(numbers), np.ones(max(len(values) - 1, 0)))
        is_whole = all(isinstance(number, int) for number in numbers)
        role = "count" if is_whole and not WEIGHT.fullmatch(keys[column.index]) else "weight"
        if len(numbers) < len(values) or set(numbers) == {1} or wanted[role] == "":
            continue
        if is_numbering and not (named and is_once_each):
            continue
        message = _(
            "Column {column} may say how many examples each row stands for. If so, name it with "
            "{option}. If each row is one example, use {otherwise}.",
            column=column,
            option=option(role),
            otherwise=option(role, value=""),
        )
        if named and is_once_each:
            raise ValueError(_("Each outcome has one row.") + " " + message)
        yield message
        return


def look_like_confidences(scores: Array, pred: Array) -> bool:
    """Never under a half, for either predicted label: a threshold would have kept them apart."""
    return _upper_half(scores) and _has_two(pred) and not _is_cut(scores, pred)


def doubt_scores(column: Column, scores: Array, pred: Array | None) -> Iterator[str]:
    if pred is not None and look_like_confidences(scores, pred):
        yield _(
            "Column {column} looks like the confidence in the predicted label: it is never under "
            "a half, and high for both labels. If so, name it with {option}.",
            column=column,
            option=option("confidence"),
        )
    elif pred is None and len(scores) >= ENOUGH and _upper_half(scores) and scores.max() < 50:
        yield _(
            "No score in column {column} is under a half. If it is the confidence in a predicted "
            "label, name it with {option}, and that label's column with {pred}.",
            column=column,
            option=option("confidence"),
            pred=option("pred"),
        )


def doubt_pred(column: Column, scores: Array, pred: Array) -> Iterator[str]:
    """Predictions found under a less usual header may be another model's."""
    if _has_two(pred) and not _is_cut(scores, pred) and not _upper_half(scores):
        yield _(
            "Column {column} was taken for the predictions, but no threshold on the scores "
            "gives it. To judge the scores alone, use {option}.",
            column=column,
            option=option("pred", value=""),
        )


def doubt_truth(
    header: Header, column: Column, unused: list[Column], classes: Classes, scores: Array
) -> Iterator[str]:
    """A vaguely named truth, beside no predictions, may be the prediction itself."""
    truth = classes.array("truth")
    if len(classes.labels()) != 2 or not _has_two(truth):
        return
    if not (_is_cut(scores, truth) or _upper_half(scores)):
        unused = [c for c in unused if KNOWN.get(header.keys[c.index], [""])[0] == "truth"]
    labels = set(map(meaning_of, classes.labels().values()))
    if twins := _holding(labels, header, column, unused):
        yield _(
            "Column {column} was taken for the truth, but it may be the prediction: "
            "{others} has the same two labels. Name the true labels with {option}.",
            column=column,
            others=quoted(*(twin.name for twin in twins), most=5),
            option=option("truth"),
        )


def _holding(
    labels: set[int | float | str], header: Header, truth: Column, columns: list[Column]
) -> list[Column]:
    """The columns that hold just these labels, by reading the table once more."""
    seen: dict[Column, set[int | float | str]] = {column: set() for column in columns}
    for batch, _rows in Body(header, truth) if seen else ():
        for column in list(seen):
            cells = set(column.cells(batch))
            seen[column] |= set(map(meaning_of, list(cells)[:10])) - {""}
            if not seen[column] <= labels:
                del seen[column]
        if not seen:
            break
    return [column for column, values in seen.items() if values == labels]


def _upper_half(scores: Array) -> bool:
    low, high = scores.min(), scores.max()
    return any(top / 2 <= low < high <= top * ALMOST_ONE for top in (1, 100))


def _has_two(labels: Array) -> bool:
    return bool((labels != labels[0]).any())


def _is_cut(scores: Array, labels: Array) -> bool:
    """Whether some threshold on the scores gives exactly these labels."""
    is_first = labels == labels[0]
    first, rest = scores[is_first], scores[~is_first]
    return bool(first.min() > rest.max() or first.max() < rest.min())
