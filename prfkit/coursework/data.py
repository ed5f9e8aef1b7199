"""The simulated data of the assignments. A draw must never change: see `dice`."""

from dataclasses import dataclass

import numpy as np

from ..datasets import Predictions
from ..inputs import Array, require_choice
from ..labels import Mask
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


def camera_photos(student_id: object, version: int = 1) -> Predictions:
    """A trail camera's photos: whether each shows a bear (1), and whether the alarm rang (1)."""
    if is_first(version):
        dice, sizes = Dice(student_id, "camera_photos"), [(21, 38), (43, 79), (5, 14), (330, 470)]
    else:  # far more bears than winter's 40, so that summer's misses will not do for winter's
        dice = Dice(student_id, "camera_photos/2")
        sizes = [(52, 75), (110, 160), (13, 24), (700, 950)]
    outcomes = zip([(1, 1), (0, 1), (1, 0), (0, 0)], sizes, strict=True)
    rows = [row for row, size in outcomes for _photo in range(dice.between(*size))]
    y_true, y_pred = np.array(dice.shuffled(rows)).T
    return Predictions(y_true=y_true, y_pred=y_pred)


def emails(student_id: object, version: int = 1) -> Predictions:
    """One day's emails: whether each is phishing (1), and a filter's score for it."""
    dice = Dice(student_id, "emails" if is_first(version) else "emails/2")
    phishing = [dice._around(64, 20) for _email in range(dice.between(35, 55))]
    genuine = [dice._around(29, 19) for _email in range(dice.between(140, 180))]
    if is_first(version):  # scores on the thresholds, so that > and >= give different answers
        phishing += [30, 30, 50, 70, 70, 22]
        genuine += [30, 30, 50, 70, 81]
    else:  # and in such numbers that the phishing and the genuine ones cannot cancel out
        phishing = [x + (x in (30, 70)) for x in phishing] + [30] * 5 + [70, 70, 22]
        genuine = [x - (x in (30, 70)) for x in genuine] + [*range(30, 75, 5), 70, 70, 81]
    rows = [(1, score) for score in phishing] + [(0, score) for score in genuine]
    y_true, hundredths = np.array(dice.shuffled(rows)).T
    return Predictions(y_true=y_true, y_score=hundredths / 100)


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
    require_choice(part, "part", PARTS)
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


@dataclass(frozen=True, kw_only=True, eq=False)
class Apples:
    y_true: Array  # 1 for an apple that is bad inside
    old_pred: Array
    new_pred: Array
    new_prob: Array  # the new sorter rejects an apple at 0.5 or more
    colour: Array


def apples(student_id: object) -> Apples:
    """A trial of two sorting machines, on as many bad apples as good ones."""
    dice = Dice(student_id, "apples")
    rows = [(1, 1, "red")] * dice.between(190, 215) + [(1, 0, "red")] * dice.between(7, 14)
    rows += [(1, 1, "green")] * dice.between(36, 50) + [(1, 0, "green")] * dice.between(26, 36)
    good, false_alarms = len(rows), dice.between(52, 70)
    rows += [(0, int(n < false_alarms), "red" if n % 4 else "green") for n in range(good)]
    y_true, new_pred, colour = map(np.array, zip(*dice.shuffled(rows), strict=True))
    # Odd thousandths lie on no bin's edge. The sorter is as sure when it is wrong as when right.
    doubt = 2 * np.minimum(dice._many(2 * good, 0, 99), dice._many(2 * good, 0, 249)) + 1
    doubt = np.where(dice._many(2 * good, 1, 4) == 1, 2 * dice._many(2 * good, 0, 249) + 1, doubt)
    only_old = dice.between(10, 22)  # the new one leads, by less than chance can explain
    only_new = only_old + dice.between(5, 10)
    old_pred, is_right = new_pred.copy(), new_pred == y_true
    for among, count in (~is_right, only_old), (is_right, only_new):
        old_pred[np.flatnonzero(among)[:count]] ^= 1
    order = dice.shuffled(range(2 * good))
    return Apples(
        y_true=y_true[order],
        old_pred=old_pred[order],
        new_pred=new_pred[order],
        new_prob=np.where(new_pred, 1000 - doubt, doubt)[order] / 1000,
        colour=colour[order],
    )


def apple_faults(student_id: object) -> Array:
    """Counts of bruise, scab and rot. Rows are the truth, and columns what a sorter said."""
    dice = Dice(student_id, "apple_faults")
    sizes = [(150, 190), (20, 28), (0, 1), (2, 6), (40, 55), (0, 1), (20, 27), (13, 18), (4, 7)]
    return np.array([dice.between(*size) for size in sizes]).reshape(3, 3)
