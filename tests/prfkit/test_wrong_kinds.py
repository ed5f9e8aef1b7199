"""Whatever is passed to the mathematics, it works or says what to pass."""

import inspect
import re
from fractions import Fraction
from functools import partial, wraps

import numpy as np
import pandas as pd
import pytest

import prfkit as pk

Y, P, S = [1, 0, 1, 0], [1, 1, 0, 0], [0.9, 0.7, 0.4, 0.2]
CM, CURVE = pk.ConfusionMatrix(tp=30, fp=5, fn=15, tn=50), pk.sweep(Y, S)
BOX = (0, 0, 2, 3)
WEIGHTS = {"sample_weight": [0.5, 1, 0, 2]}
OWNERS = {
    "pk": pk,
    "datasets": pk.datasets,
    "cm": CM,
    "expected": CM.at_prevalence(0.1),
    "curve": CURVE,
    "weighted": pk.sweep(Y, S, **WEIGHTS),
    "m": pk.MulticlassMatrix.from_predictions(Y, P),
    "groups": pk.by_group(Y, P, Y),
    "bins": pk.calibration_table(Y, S),
    "rankings": pk.rankings([["a", "b"]], [{"b"}]),
    "sets": pk.match_sets([{"a"}], [{"a", "b"}]),
    "boxes": pk.match_boxes([[BOX]], [[BOX]], [[0.5]]),
}
RIGHT = {"y_true": Y, "y_pred": P, "y_score": S, "y_prob": S, "a": Y, "b": P, "groups": Y}
RIGHT |= {"metric": "f1", "area": "roc_auc", "counts": [[1, 2], [3, 4]], "label": 1, "beta": 2}
RIGHT |= {"units": Y, "flagged": 3, "total": 4, "k": 2, "retrieved": [[1, 2]], "relevant": [{2}]}
RIGHT |= {"truth": [[BOX]], "predicted": [[BOX]], "scores": [[0.5]], "name": "library.json"}
RIGHT |= dict.fromkeys(["tp", "fp", "fn", "tn", "fp_cost", "fn_cost"], 1)
RIGHT |= dict.fromkeys(
    ["threshold", "thresholds", "recall", "precision", "rate", "prevalence"], 0.5
)
WRONG = [
    *[None, True, -1, 0, 2.5, Fraction(1, 2), np.nan, np.inf, 10**400, 1j, np.float32(0.5), print],
    *["recall", "fbeta", "", b"1", [], [None], Y, S, [[1], [1, 0]], [[1, 0]] * 4, {"a": 1}, {0.5}],
    *[list("abab"), [1, "a", 2.5, ()], [{}] * 4, [1j] * 4, [10**400] * 4, [Fraction(1, 2)] * 4],
    *[range(4), np.array(0.5), np.eye(4), np.array(S), np.float16(S), np.zeros(4, "datetime64[D]")],
    *[pd.NA, pd.Series(S), pd.DataFrame({"y": Y}), CM, [CM] * 4, CURVE, OWNERS["m"]],
]


def public():
    """Every function and method with a parameter. The figures and `compare` have their own test."""
    for owner, thing in OWNERS.items():
        for name in dir(thing):
            member = getattr(thing, name)
            home = getattr(member, "__module__", None) or ""
            is_mathematics = re.fullmatch(r"prfkit\.\w+", home) and name not in ("compare", "check")
            if name == "true_prevalence":  # it needs a judge
                member = wraps(member)(partial(member, judge=CM))
            is_own = thing is not pk.datasets or (home == thing.__name__ and name.islower())
            if name[0] != "_" and callable(member) and is_mathematics and is_own:
                yield pytest.param(member, id=f"{owner}.{name}")
    yield pytest.param(OWNERS["m"].__getitem__, id="m[label]")
    yield pytest.param(partial(pk.f1_score, average="macro"), id="average")
    yield pytest.param(partial(pk.f1_score, average=None, **WEIGHTS), id="average and weights")
    for metric in ["accuracy", "roc_auc", "average_precision"]:
        yield pytest.param(partial(pk.difference, metric=metric, resamples=100), id=metric)


@pytest.mark.filterwarnings("ignore::UserWarning", "error::RuntimeWarning")
@pytest.mark.parametrize(
    "function", [x for x in public() if inspect.signature(*x.values).parameters]
)
def test_it_works_or_says_what_to_pass(function):
    pk.set_language("ja")  # tells our errors from those of Python and NumPy
    parameters = inspect.signature(function).parameters
    needed = [x for x, p in parameters.items() if p.default is p.empty and p.kind != p.VAR_KEYWORD]
    right, faults = {name: RIGHT[name] for name in needed if name[0] != "_"}, []
    if function is pk.iou:
        right = {"a": BOX, "b": BOX}
    if function not in (OWNERS["expected"].interval, OWNERS["weighted"].interval):
        function(**right)  # so that it is the wrong argument that is refused below
    for name in parameters:
        for wrong in WRONG:
            try:
                str(function(**right | {name: wrong}))
            except Exception as error:
                if not (isinstance(error, ValueError) and re.search("[ぁ-ん]", str(error))):
                    faults.append(f"{name}={wrong!r:.30}: {error!r:.90}")
    assert not faults, "\n".join(faults)
