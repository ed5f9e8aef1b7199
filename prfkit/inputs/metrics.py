"""The names by which a metric can be asked for. counts.py declares each, with its formula."""

from collections.abc import Callable, Collection, Iterable
from typing import Any, NamedTuple, TypeVar

import numpy as np

from ..text import Phrase, _
from .arguments import require_choice

Formula = TypeVar("Formula", bound=Callable[..., Any])


class Metric(NamedTuple):
    title: Phrase
    is_share: bool  # some of the cells, out of some of the cells
    worst: float


METRICS: dict[str, Metric] = {}
AREAS = {"roc_auc": Phrase("ROC AUC"), "average_precision": Phrase("Average precision")}


def metric(title: Phrase, is_share: bool = True, worst: float = 0) -> Callable[[Formula], Formula]:
    """Offer a formula to the tables, figures, intervals and `explain`."""

    def declare(formula: Formula) -> Formula:
        METRICS[formula.__name__] = Metric(title, is_share, worst)
        return formula

    return declare


def require_metric(name: str, offered: Collection[str]) -> None:
    refusal = Phrase("There is no metric {name!r}. Choose from: {all}.")
    require_choice(name, offered, refusal)


def metric_named(name: str) -> Metric:
    require_metric(name, METRICS)
    return METRICS[name]


def metric_names(metrics: str | Iterable[str]) -> list[str]:
    """One name or several, as a checked list for a table or a figure."""
    is_one = isinstance(metrics, str) or not np.iterable(metrics)
    names: list[Any] = [metrics] if is_one else list(metrics)
    for name in names:
        metric_named(name)
    if "fbeta" in names:
        raise ValueError(
            _("'fbeta' needs a β, which cannot be given here. Pass 'f1', or use cm.fbeta(2).")
        )
    return list(dict.fromkeys(map(str, names)))


def require_beta(name: str, beta: float | None) -> None:
    if (name == "fbeta") != (beta is not None):
        raise ValueError(_("beta goes with 'fbeta' and only with it, as in ('fbeta', beta=2)."))
