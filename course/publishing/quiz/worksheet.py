"""`python -m course worksheet`: two pages for a pair with a pencil, and the same with answers."""

import math
from itertools import zip_longest
from pathlib import Path
from typing import Any

import prfkit as pk
from prfkit.exercises import Dice, Family
from prfkit.text import _

from .. import output
from . import choosing, paper
from .questions import Question, question_of
from .writing import key_to, span

SEED = "worksheet"  # it earns no marks, so it may be the same every time
PAGES, MOST_QUESTIONS = 2, 10
LAST_OF_THE_CORE = "05"
TRAY = pk.ConfusionMatrix(tp=9, fp=6, fn=3, tn=22)
BOILED = [6, 9, 12, 13, 15, 18, 19, 20]  # each egg's place, from the wobbliest to the firmest
RAW = [1, 2, 3, 4, 5, 7, 8, 10, 11, 14, 16, 17]
FIRST_LINE = 11


def write_worksheet(families: list[Family], out: Path) -> None:
    """The core begins with the eggs. Questions on the lessons fill what room is left."""
    title = _("Worksheet {lessons}", lessons=span(families))
    values = {
        "eggs": _eggs() if families[0].id[:2] <= LAST_OF_THE_CORE else None,
        "advice": _("Work in pairs, with one pencil. Agree on each answer before you write it."),
    }
    each = math.ceil(MOST_QUESTIONS / len(families))
    pools = [choosing.items_of(family, SEED, each) for family in choosing.spread(families, SEED)]
    items = [item for turn in zip_longest(*pools) for item in turn if item]
    asked: list[Question] = []
    for question in map(question_of, items[:MOST_QUESTIONS]):
        more = sorted([*asked, question], key=lambda x: x.id[:2])
        if paper.pages("worksheet.typ", more, title=title, is_key=False, **values) <= PAGES:
            asked = more
    files = {
        "worksheet.pdf": paper.pdf("worksheet.typ", asked, title=title, is_key=False, **values),
        "worksheet-key.pdf": paper.pdf(
            "worksheet.typ", asked, title=key_to(title), is_key=True, **values
        ),
    }
    output.renew({out / name: pdf for name, pdf in files.items()}, out / ".prfkit-worksheet")
    print(_("Wrote {path}: worksheet.pdf and worksheet-key.pdf.", path=out))


def _eggs() -> dict[str, Any]:
    cm, outcomes = TRAY, ("tp", "fp", "fn", "tn")
    return {
        "boiled": _("Really boiled"),
        "raw": _("Really raw"),
        "called": [_("Predicted boiled"), _("Predicted raw")],
        "count": _(
            "A friend felt these {n} eggs, and put a frame round each one that seemed boiled. "
            "Then all were cut open. Write TP, FP, FN or TN under each egg. Boiled is positive.",
            n=cm.tp + cm.fp + cm.fn + cm.tn,
        ),
        "tray": Dice(SEED).shuffled([x for x in outcomes for _egg in range(int(getattr(cm, x)))]),
        "fill": _("Count each kind, and fill in the matrix and its totals."),
        "total": _("Total"),
        "matrix": [
            [cm.tp, cm.fp, cm.tp + cm.fp],
            [cm.fn, cm.tn, cm.fn + cm.tn],
            [cm.tp + cm.fn, cm.fp + cm.tn, cm.tp + cm.fp + cm.fn + cm.tn],
        ],
        "divide": _(
            "Answer each with a fraction. Is it the accuracy, the precision or the recall?"
        ),
        "shares": [
            [
                _("You want every boiled egg out of the tray. What share did your friend find?"),
                f"{cm.tp} / {cm.tp + cm.fn}",
                _("Recall"),
            ],
            [
                _("What share of all the calls were right?"),
                f"{cm.tp + cm.tn} / {cm.tp + cm.fp + cm.fn + cm.tn}",
                _("Accuracy"),
            ],
            [
                _("You take a framed egg for lunch. What is the chance that it is boiled?"),
                f"{cm.tp} / {cm.tp + cm.fp}",
                _("Precision"),
            ],
        ],
        **_thresholds(),
    }


def _thresholds() -> dict[str, Any]:
    curve = pk.sweep([1] * len(BOILED) + [0] * len(RAW), BOILED + RAW)
    lines = {"A": FIRST_LINE, "B": min(BOILED), "C": min(x for x in BOILED if x > max(RAW))}
    return {
        "draw": _(
            "On another tray, the eggs stand in order of how firm they felt. Every egg to the "
            "right of a line, the threshold, is called boiled. Line A is drawn. Draw B as far "
            "right as it can go with no boiled egg missed, and C as far left as it can go with "
            "no false alarm. Then fill in the table."
        ),
        "scores": [BOILED, RAW],
        "ends": [_("0: wobbly"), _("1: firm")],
        "lines": lines,
        "columns": ["TP", "FP", "FN", _("Precision"), _("Recall")],
        "rows": [
            [name, cm.tp, cm.fp, cm.fn, f"{cm.tp} / {cm.tp + cm.fp}", f"{cm.tp} / {cm.tp + cm.fn}"]
            for name, cm in zip(lines, map(curve.at, lines.values()), strict=True)
        ],
        "decide": _(
            "The eggs that are called raw will be sold as raw. Which line would you use, and what "
            "does it cost you?"
        ),
        "decision": _(
            "B: no customer gets a boiled egg. The cost is {n} raw eggs that are not sold.",
            n=curve.at(lines["B"]).fp,
        ),
    }
