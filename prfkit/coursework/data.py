"""The simulated data of hw1 and hw2. A draw must never change: see `dice`."""

import numpy as np

from ..datasets import Predictions
from .dice import Dice, is_first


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
