"""The simulated data of hw3. A draw must never change: see `dice`."""

import numpy as np

from ..datasets import Predictions
from ..inputs import Array
from ..labels import Mask
from ..text import _
from .dice import Dice, is_first

Trial = tuple[Mask, list[Array]]  # which pipes leak, and two models' scores in hundredths
PARTS = ("validation", "test")
# Where the leaks stand in a street. In these orders no two ways to an area come close.
STREETS = """
    0134 0135 0137 0138 0145 0147 0148 0156 0157 0158 0167 0168 0178 0234 0235 0236 0237
    0245 0246 0247 0256 0258 0267 0268 0278 0345 0346 0347 0356 0358 0367 0368 0457 0458
    0467 1234 1235 1236 1237 1238 1245 1246 1247 1248 1256 1257 1258 1267 1268 1345 1346
    1347 1348 1356 1357 1358 1367 1456 1457 2345 2346 2347 2348 2356 2357 2456
""".split()  # noqa: SIM905


def ten_pipes(student_id: object, version: int = 1) -> Predictions:
    """Ten water pipes, highest score first: whether each leaks (1), and a model's score."""
    if is_first(version):
        dice = Dice(student_id, "ten_pipes")
        y_true = [*dice.shuffled([1, 1, 0, 0]), *dice.shuffled([1, 1, 0, 0, 0]), 0]
    else:
        dice = Dice(student_id, "ten_pipes/2")
        places = STREETS[dice.between(0, len(STREETS) - 1)]
        y_true = [int(str(place) in places) for place in range(10)]
    hundredths = sorted(dice.shuffled(range(5, 96))[:10], reverse=True)
    return Predictions(y_true=np.array(y_true), y_score=np.array(hundredths) / 100)


def district_counts(student_id: object, version: int = 1) -> dict[str, dict[str, int]]:
    """The leaks found ("tp") and missed ("fn") in three districts of very different sizes."""
    if is_first(version):
        dice, found, missed = Dice(student_id, "district_counts"), (41, 75), (25, 44)
    else:  # near a recall of a half, Wilson's interval is too like the plain one
        dice, found, missed = Dice(student_id, "district_counts/2"), (52, 75), (14, 20)
    return {
        "A": {"tp": dice.between(*found), "fn": dice.between(*missed)},
        "B": {"tp": dice.between(9, 16), "fn": dice.between(1, 3)},
        "C": {"tp": dice.between(2, 5), "fn": 0},
    }


def pipes(student_id: object, part: str, version: int = 1) -> dict[str, Predictions]:
    """Models "A" and "B" on the same 800 pipes, each "leak" or "sound".

    `part` is "validation" or "test".
    """
    if part not in PARTS:
        raise ValueError(_("part is {part!r}. Pass 'validation' or 'test'.", part=part))
    if is_first(version):
        is_leak, scores = _first_trial(Dice(student_id, f"pipes/{part}"))
    else:
        is_leak, scores = _telling_trials(Dice(student_id, "pipes/2"))[PARTS.index(part)]
    y_true = np.where(is_leak, "leak", "sound")
    models = Dice(student_id, "pipes/names").shuffled(scores)
    return {
        name: Predictions(y_true=y_true, y_score=hundredths / 100)
        for name, hundredths in zip("AB", models, strict=True)
    }


def _first_trial(dice: Dice) -> Trial:
    leaks = dice.between(66, 94)
    is_leak = dice.shuffled([True] * leaks + [False] * (800 - leaks))
    steady = [dice._around(60 if leak else 32, 15) for leak in is_leak]
    # This model is sure of some leaks and blind to the others.
    sharp = [
        dice._around(84, 9) if leak and dice.between(1, 100) <= 58 else dice._around(30, 14)
        for leak in is_leak
    ]
    return np.array(is_leak), [np.array(steady), np.array(sharp)]


def _trial(dice: Dice) -> Trial:
    def around(middle: int | Array, reach: int) -> Array:
        scores: Array = middle + dice._many(2400, -reach, reach).reshape(3, 800).sum(axis=0)
        return scores.clip(1, 99)

    is_leak = np.argsort(dice._many(800, 0, 2**31), kind="stable") < dice.between(66, 94)
    is_heard = is_leak & (dice._many(800, 1, 100) <= 50)
    steady = around(np.where(is_leak, 58, 32), 15)
    sharp = np.where(is_heard, around(84, 9), around(np.where(is_leak, 38, 30), 14))
    return is_leak, [steady, sharp]


def _telling_trials(dice: Dice) -> tuple[Trial, Trial]:
    """Draw until each wrong way to choose a threshold leads to another one, at another cost.

    It does its own arithmetic, so that no change to the rest of prfkit can change a draw.
    """
    while True:
        validation, test = _trial(dice), _trial(dice)
        cheapest = []
        for scores, test_scores in zip(validation[1], test[1], strict=True):
            (tp, fp, fn), later = _counts(validation[0], scores), _counts(test[0], test_scores)
            cost, test_cost = 2 * fp + 17 * fn, 2 * later[1] + 17 * later[2]
            others = [17 * fp + 2 * fn, -tp / (2 * tp + fp + fn), test_cost]
            best = cost.argmin()
            if (
                all(x[best] > x.min() for x in others)
                and len({cost[best], test_cost[best], test_cost.min()}) == 3
            ):
                cheapest.append(cost[best])
        if len(set(cheapest)) == 2:
            return validation, test


def _counts(is_leak: Mask, scores: Array) -> tuple[Array, Array, Array]:
    """TP, FP and FN at each threshold from 100 down to 0."""
    tp, fp = (np.bincount(100 - scores[x], minlength=101).cumsum() for x in (is_leak, ~is_leak))
    return tp, fp, tp[-1] - tp
