"""Examples that each hold several items: sets, ranked lists and boxes."""

from collections.abc import Mapping
from itertools import chain
from operator import ne
from typing import Any

import numpy as np

from ..labels import Array
from ..text import Phrase, _
from .columns import require_paired

NO_COLLECTION = Phrase(
    "{name} is {value!r:.60}. Pass a list or a set there, even for one item or for none. "
    "For a dictionary, pass a list of its keys, of its values or of its items."
)


def entries(values: Any, name: str, ordered: bool = True) -> Any:
    """A list, or a set if the order plays no part. Text is never taken letter by letter."""
    if isinstance(values, set | frozenset):
        if ordered:
            raise ValueError(_("{name} is a set, which has no order. Pass a list.", name=name))
        return values
    if isinstance(values, str | bytes | Mapping) or not np.iterable(values):
        raise ValueError(_(NO_COLLECTION, name=name, value=values))
    return np.asarray(values).tolist() if hasattr(values, "shape") else list(values)


def by_example(ordered: bool = False, **given: Any) -> list[list[Any]]:
    """For each keyword, a list that has the items of each example."""
    lists = {name: entries(values, name) for name, values in given.items()}
    require_paired(given, lists)
    ready = (list,) if ordered else (list, set)
    return [
        [x if type(x) in ready else entries(x, f"{name}[{n}]", ordered) for n, x in enumerate(each)]
        for name, each in lists.items()
    ]


def require_items(**given: list[Any]) -> None:
    """Refuse what would be compared without complaint, and give a wrong result."""
    flat = {name: list(chain.from_iterable(examples)) for name, examples in given.items()}
    for name, items in flat.items():
        try:
            has_blank = not {None, ""}.isdisjoint(items)
        except TypeError:
            cause = _("An item in {name} is a list or a dict. Use an ID or a tuple.", name=name)
            raise ValueError(cause) from None
        if has_blank or any(map(ne, items, items)):
            raise ValueError(_("An item is None, NaN or empty text. Leave it out."))
    types = [set(map(type, items)) for items in flat.values()]
    a, b = ({(issubclass(x, str), issubclass(x, tuple)) for x in each} for each in types)
    if a and b and not a & b:
        raise ValueError(_("The sides differ in type (text, number, tuple), so none can match."))
    _require_no_codes(*given.values())


def _require_no_codes(*sides: list[Any]) -> None:
    """scikit-learn has a 0 or 1 for each label, and seqeval has a tag for each word."""
    pairs = zip(*sides, strict=True)
    is_table = all(type(a) is type(b) is list and len(a) == len(b) for a, b in pairs)
    binary = [x for x in sides if any(x) and all(item in (0, 1) for item in chain(*x))]
    is_tagged = is_table and all(
        "O" in items or {str(item)[:2] for item in items} in ({"B-"}, {"B-", "I-"})
        for items in (set().union(*side) for side in sides)
    )
    if is_tagged or any(is_table or max(map(len, side)) > 2 for side in binary):
        raise ValueError(
            _(
                "These look like a 0 or 1 for each label, or a tag for each word. Pass a set of "
                "the items themselves for each example, such as set(np.flatnonzero(row))."
            )
        )


def corners(boxes: Any, name: str) -> Array:
    """A row of left, top, right and bottom for each box."""
    try:
        table = np.array(boxes, dtype=float).reshape(len(boxes), 4)
    except (TypeError, ValueError, OverflowError):
        table = np.full((1, 4), np.nan)
    if not ((np.abs(table) < 1e100).all() and (table[:, :2] <= table[:, 2:]).all()):
        raise ValueError(
            _(
                "{name} has something that is not a box. A box is four numbers (left, top, right, "
                "bottom), with left ≤ right and top ≤ bottom. From a width and a height, pass "
                "(left, top, left + width, top + height).",
                name=name,
            )
        )
    return table
