"""The rules for labels: what is missing, what looks alike, and which of two is the positive one."""

from collections.abc import Hashable, Iterable, Sized
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .text import Phrase, _
from .text.names import listed, plain

Array = NDArray[Any]
Mask = NDArray[np.bool_]
Label = Hashable
MOST = 1000  # classes or groups


def positives(
    columns: dict[str, Array], pos_label: Label = None, *, either: bool = False
) -> list[Mask]:
    """For each named column of labels, True where it holds the positive one.

    With `either`, it does not matter which label is positive.
    """
    found = {name: distinct(column, name) for name, column in columns.items()}
    labels = require_labels(found)
    if len(labels) > 2:
        raise ValueError(
            _(
                "There are {count} different labels ({sides}). Use the same two throughout, "
                "one for the positive class and one for the negative. If there really are more "
                "classes, use MulticlassMatrix, or pass average= to precision, recall or an "
                "F-score.",
                count=len(labels),
                sides=sides_of(found),
            )
        )
    if all(len(side) == 1 for side in found.values()):
        require_one_kind(found)
    positive = labels[0] if either and pos_label is None else _positive_label(labels, pos_label)
    return [
        np.asarray(column == found[name][found[name].index(positive)], dtype=bool)
        if positive in found[name]
        else np.zeros(len(column), dtype=bool)
        for name, column in columns.items()
    ]


def distinct(column: Array, name: str) -> list[Label]:
    """The labels of one column as Python values, in which 1, 1.0 and True are one."""
    if column.dtype.kind in "biuf":
        low, high = column.min().item(), column.max().item()
        neighbours = isinstance(low, int) and high - low <= 1  # no integer fits between them
        if neighbours or ((column == low) | (column == high)).all():
            return list(dict.fromkeys([low, high]))
        reject_missing(column, name)
        return list(np.unique(column).tolist())
    try:
        labels = list(dict.fromkeys(column.tolist()))
    except TypeError:
        reject_missing(column, name)
        raise ValueError(
            _("{name} holds lists or arrays. Pass one label for each example.", name=name)
        ) from None
    if any(map(is_missing, labels)):
        reject_missing(column, name)
    return [label.item() if isinstance(label, np.generic) else label for label in labels]


def coded(column: Array, name: str) -> tuple[list[Label], Array]:
    """A list that holds every label of the column, and each row's place in that list."""
    if column.dtype.kind in "iu" and column.min() >= 0 and (high := int(column.max())) < MOST:
        return list(range(high + 1)), column  # small whole numbers are their own places
    labels = distinct(column, name)
    require_few(labels, name)
    if column.dtype.kind in "biuf":
        return labels, np.searchsorted(np.array(labels, dtype=column.dtype), column)
    place = {label: index for index, label in enumerate(labels)}
    return labels, np.fromiter(map(place.__getitem__, column.tolist()), np.intp, len(column))


def is_missing(value: object) -> bool:
    """None, NaN, pandas' NA, or text with nothing in it."""
    if isinstance(value, str | bytes):
        return not value.strip()
    if value is None or type(value).__name__ in ("NAType", "NaTType"):
        return True
    return (value != value) is True or (isinstance(value, np.floating) and bool(np.isnan(value)))


def reject_missing(values: Array, name: str) -> None:
    rule = Phrase("Fill it in, or remove that example from every array.")
    if values.dtype.kind in "fmM":
        reject_first(np.isnan(values), values, name, rule)
    elif values.dtype.kind in "OTUS":
        reject_first(np.array([*map(is_missing, values.tolist())]), values, name, rule)


def reject_first(is_wrong: Mask, column: Array, name: str, rule: Phrase) -> None:
    if is_wrong.any():
        value = column.item(position := int(is_wrong.argmax()))
        what = _("a missing value") if is_missing(value) else repr(value)
        where = Phrase("{name} has {what} at position {position} (counting from 0). {rule}")
        raise ValueError(_(where, name=name, what=what, position=position, rule=rule))


def require_labels(found: dict[str, list[Label]]) -> list[Label]:
    """The labels of all the columns, unless some are scores or look alike."""
    labels = list(dict.fromkeys(label for side in found.values() for label in side))
    for name, side in list(found.items())[1:]:
        score = next((x for x in side if isinstance(x, float) and x % 1 > 0), None)
        if score is not None and score not in found["y_true"]:
            raise ValueError(
                _(
                    "{name} holds scores such as {score}, not labels. Choose a threshold and call "
                    "ConfusionMatrix.from_scores(y_true, y_score, threshold=0.5).",
                    name=name,
                    score=score,
                )
            )
    spellings: dict[str, list[Label]] = {}
    for label in labels[:2000]:
        spellings.setdefault(plain(label), []).append(label)
    for alike in spellings.values():
        if len(alike) > 1:
            raise ValueError(
                _(
                    "The labels {alike} look alike but differ in type, case, spaces or width "
                    "({sides}). Write each label in one way.",
                    alike=listed(alike),
                    sides=sides_of(found),
                )
            )
    return labels


def require_one_kind(found: dict[str, list[Label]]) -> None:
    if len({isinstance(label, str) for side in found.values() for label in side}) > 1:
        raise ValueError(
            _("Text labels meet numbers ({sides}). Use one kind for both.", sides=sides_of(found))
        )


def require_few(labels: Sized, name: str) -> None:
    if len(labels) > MOST:
        raise ValueError(
            _(
                "{name} has {count:,} different values, and the limit is {most:,} classes or "
                "groups. Is it an ID or a score? Pass a column of labels.",
                name=name,
                count=len(labels),
                most=MOST,
            )
        )


def in_order(labels: Iterable[Any]) -> list[Label]:
    try:
        return sorted(labels)
    except TypeError:  # of kinds that cannot be compared
        return sorted(labels, key=str)


def sides_of(found: dict[str, list[Label]]) -> str:
    return "; ".join(f"{name}: {listed(side)}" for name, side in found.items())


def _positive_label(labels: list[Label], pos_label: Label) -> Label:
    if pos_label is None:
        if set(labels) <= {0, 1} or set(labels) <= {-1, 1}:
            return 1
        raise ValueError(
            _(
                "The labels are {labels}. Which one are you looking for? Pass {choices}.",
                labels=listed(labels),
                choices=_(" or ").join(f"pos_label={label!r}" for label in labels),
            )
        )
    is_label = isinstance(pos_label, Hashable) and not is_missing(pos_label)
    # A lone other label is a sample of negatives, unless it is pos_label written another way.
    only_negatives = len(labels) == 1 and not _resembles(pos_label, labels[0])
    if is_label and (pos_label in labels or only_negatives):
        return pos_label
    raise ValueError(
        _(
            "pos_label={pos_label!r} is not among the labels {labels}. "
            "Pass one of them, written exactly as it is there.",
            pos_label=pos_label,
            labels=listed(labels),
        )
    )


def _resembles(wanted: Label, present: Label) -> bool:
    if isinstance(wanted, str) != isinstance(present, str):
        return True
    if not isinstance(wanted, str):
        return False
    from difflib import SequenceMatcher

    first, second = sorted([plain(wanted), plain(present)], key=len)
    # "spam" and "not spam", or "class 0" and "class 1", are two labels. "boild" is a slip.
    is_opposite = second.endswith(first) or len(first) == len(second)
    return first == second or (
        not is_opposite and SequenceMatcher(a=first, b=second).ratio() > 0.88
    )
