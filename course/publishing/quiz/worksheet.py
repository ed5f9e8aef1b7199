"""`python -m course worksheet`: two pages for a pair with a pencil, and the same with answers."""

import math
from itertools import zip_longest
from pathlib import Path
from typing import Any

import prfkit as pk
from prfkit.exercises import Dice
from prfkit.text import _

from .. import output
from ..syllabus import is_stock
from . import choosing, paper
from .questions import Question, question_of
from .writing import key_to

SEED = "worksheet"  # it earns no marks, so it may be the same every time
PAGES, MOST_QUESTIONS = 2, 10
LAST_OF_THE_CORE = "05"
TRAY = pk.ConfusionMatrix(tp=9, fp=6, fn=3, tn=22)
BOILED = [6, 9, 12, 13, 15, 18, 19, 20]  # each egg's place, from the wobbliest to the firmest
RAW = [1, 2, 3, 4, 5, 7, 8, 10, 11, 14, 16, 17]
FIRST_LINE = 11


def write_worksheet(scope: choosing.Scope, out: Path) -> None:
    files = sheets(scope)
    output.renew({out / name: pdf for name, pdf in files.items()}, out / ".prfkit-worksheet")
    print(_("Wrote {path}: {names}.", path=out, names=", ".join(files)))


def sheets(scope: choosing.Scope) -> dict[str, bytes]:
    """The eggs for the core, a question on each lesson of one's own, and then whatever fits."""
    title = _("Worksheet {lessons}", lessons=scope.listing)
    stock = {x.name[:2] for x in scope.course.lessons if is_stock(x)}
    eggs = _eggs() if any(x <= LAST_OF_THE_CORE for x in stock & {*scope.lessons}) else None
    advice = _("Work in pairs, with one pencil. Agree on each answer before you write it.")

    def sheet(questions: list[Question], is_key: bool = False) -> bytes:
        ordered = sorted(questions, key=lambda x: scope.lessons.index(x.id[:2]))
        values = {"title": key_to(title) if is_key else title, "eggs": eggs, "advice": advice}
        return paper.pdf("worksheet.typ", ordered, is_key=is_key, **values)

    each = math.ceil(MOST_QUESTIONS / len(scope.families))
    pools = [choosing.items_of(x, SEED, each) for x in choosing.spread(scope.families, SEED)]
    items = [item for turn in zip_longest(*pools) for item in turn if item]
    own = [*{x["id"][:2]: x for x in reversed(items) if x["id"][:2] not in stock}.values()]
    asked = [*map(question_of, own)]
    for question in (question_of(x) for x in items[:MOST_QUESTIONS] if x not in own):
        if paper.pages(sheet([*asked, question])) <= PAGES:
            asked.append(question)
    return {"worksheet.pdf": sheet(asked), "worksheet-key.pdf": sheet(asked, is_key=True)}


def _eggs() -> dict[str, Any]:
    cm, outcomes = TRAY, ("tp", "fp", "fn", "tn")
    return {
        "boiled": _("Really boiled"),
        "raw": _("Really raw"),
        "called": [_("Predicted boiled"), _("Predicted raw")],
        "count": _(
            "A friend felt these {n} eggs, and put a frame round each one that seemed boiled. "
            "Then all were cut open. Write TP, FP, FN or TN under each egg. Boiled is positive.",
            n=cm.total,
        ),
        "tray": Dice(SEED).shuffled([x for x in outcomes for _egg in range(int(getattr(cm, x)))]),
        "fill": _("Count each kind, and fill in the matrix and its totals."),
        "total": _("Total"),
        "matrix": [
            [cm.tp, cm.fp, cm.tp + cm.fp],
            [cm.fn, cm.tn, cm.fn + cm.tn],
            [cm.tp + cm.fn, cm.fp + cm.tn, cm.total],
        ],
        "divide": _(
            "Answer each with a fraction. Is it the accuracy, the precision or the recall?"
        ),
        "questions": [
            _("You want every boiled egg out of the tray. What share did your friend find?"),
            _("What share of all the predictions were right?"),
            _("You take a framed egg for lunch. What is the chance that it is boiled?"),
        ],
        "shares": [[cm.tp, cm.tp + cm.fn], [cm.tp + cm.tn, cm.total], [cm.tp, cm.tp + cm.fp]],
        "metrics": [_("Recall"), _("Accuracy"), _("Precision")],
        **_thresholds(),
    }


def _thresholds() -> dict[str, Any]:
    curve = pk.sweep([1] * len(BOILED) + [0] * len(RAW), BOILED + RAW)
    lines = {"A": FIRST_LINE, "B": min(BOILED), "C": min(x for x in BOILED if x > max(RAW))}
    return {
        "draw": _(
            "On another tray, the eggs stand in order of how firm they felt. Every egg to the "
            "right of a line, the threshold, is predicted boiled. Line A is drawn. Draw B as far "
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
            "The eggs that are predicted raw will be sold as raw. Which line would you use, and "
            "what does it cost you?"
        ),
        "decision": _(
            "B: no customer gets a boiled egg. The cost is {n} raw eggs that are not sold.",
            n=curve.at(lines["B"]).fp,
        ),
    }
