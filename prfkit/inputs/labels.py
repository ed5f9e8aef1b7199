"""Which labels a column holds, and which of two is the positive one."""

import unicodedata
from collections.abc import Hashable, Iterable
from itertools import islice

import numpy as np

from ..arithmetic import Array, Mask
from ..text import _
from .columns import is_missing, reject_missing

Label = Hashable


def positives(
    columns: dict[str, Array], pos_label: Label = None, *, either: bool = False
) -> list[Mask]:
    """For each named column of labels, True where it holds the positive one."""
    found = {name: distinct(column, name) for name, column in columns.items()}
    labels = require_labels(found)
    _require_two_classes(found, labels)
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


def plain(label: object) -> str:
    """A label without its case, its outer spaces and its character width.

    >>> plain(" Ｙes ")
    'yes'
    """
    return unicodedata.normalize("NFKC", str(label)).strip().casefold()


def listed(labels: Iterable[object]) -> str:
    return ", ".join(first_few(map(repr, labels), 5))


def first_few(texts: Iterable[str], most: int) -> list[str]:
    """Reads only one text more than it shows.

    >>> first_few(["a", "b", "c"], 2), first_few(["a", "b"], 2)
    (['a', 'b', '…'], ['a', 'b'])
    """
    first = [*islice(texts, most + 1)]
    return first if len(first) <= most else [*first[:most], "…"]


def sides_of(found: dict[str, list[Label]]) -> str:
    return "; ".join(f"{name}: {listed(side)}" for name, side in found.items())


def _require_two_classes(found: dict[str, list[Label]], labels: list[Label]) -> None:
    sides = sides_of(found)
    if len(labels) > 2:
        raise ValueError(
            _(
                "There are {count} different labels ({sides}). Use the same two throughout, "
                "one for the positive class and one for the negative. If there really are more "
                "classes, use MulticlassMatrix, or pass average= to precision, recall or an "
                "F-score.",
                count=len(labels),
                sides=sides,
            )
        )
    if len({isinstance(label, str) for label in labels}) > 1 and all(
        len(side) == 1 for side in found.values()
    ):
        raise ValueError(
            _("Text labels meet numbers ({sides}). Use one kind for both.", sides=sides)
        )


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
