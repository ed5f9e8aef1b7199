"""The hidden tests of hw1, and the mistakes that its feedback can name."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np

from course.questions import Answer, Function, Numbers, Part, Route
from prfkit import ConfusionMatrix
from prfkit.arithmetic import ratio
from prfkit.coursework import camera_photos
from prfkit.labels import Array
from prfkit.text import Phrase

VERSION = globals().get("VERSION", 2)  # of the data; the grader passes each hand-in's own
SWAPPED_ERRORS = Phrase(
    "FP and FN are swapped. A false positive is an alarm with no bear.",
    "FP と FN が逆です。偽陽性は、クマがいないのに鳴った警報です。",
)
SWAPPED_CLASSES = Phrase(
    "TP and TN are swapped. The bear is the positive class.",
    "TP と TN が逆です。陽性はクマのほうです。",
)
SWAPPED_RATES = Phrase(
    "Precision and recall are swapped. Which photos does the question start from?",
    "適合率と再現率が逆です。質問がどの写真を分母にしているかを確かめましょう。",
)
ERROR_RATE = Phrase(
    "This is the share that is wrong, not the share that is right.",
    "これは正しい割合ではなく、間違えた割合です。",
)
SUMMER_PRECISION = Phrase(
    "This is the summer's precision. Precision changes with the prevalence.",
    "これは夏の適合率です。適合率は正例の割合によって変わります。",
)
EVERY_PHOTO = Phrase(
    "It lets every photo raise a false alarm. Only those with no bear can.",
    "すべての写真から誤報が出る計算です。誤報が出るのはクマのいない写真だけです。",
)
UNDEFINED = Phrase(
    "It does not return np.nan exactly when the denominator is 0.",
    "np.nan を返す条件が、分母が0になる条件と一致していません。",
)


@lru_cache
def summer(student_id: str) -> ConfusionMatrix:
    photos = camera_photos(student_id, VERSION)
    assert photos.y_pred is not None
    return ConfusionMatrix.from_predictions(photos.y_true, photos.y_pred)


def counts(student_id: str) -> dict[str, Answer]:
    cm = summer(student_id)
    return {
        "camera_tp": Answer(cm.tp, [(cm.tn, SWAPPED_CLASSES)]),
        "camera_fp": Answer(cm.fp, [(cm.fn, SWAPPED_ERRORS)]),
        "camera_fn": Answer(cm.fn, [(cm.fp, SWAPPED_ERRORS)]),
        "camera_tn": Answer(cm.tn, [(cm.tp, SWAPPED_CLASSES)]),
    }


def from_counts(student_id: str, *values: Callable[[ConfusionMatrix], float]) -> list[Route]:
    """Routes to an answer from the student's own matrix of Q1."""

    def route(value: Callable[[ConfusionMatrix], float]) -> Route:
        def own(camera_tp: float, camera_fp: float, camera_fn: float, camera_tn: float) -> float:
            tp, fp, fn, tn = map(round, (camera_tp, camera_fp, camera_fn, camera_tn))
            return value(ConfusionMatrix(tp=tp, fp=fp, fn=fn, tn=tn))

        return Route(counts(student_id), own)

    return list(map(route, values))


def shares(student_id: str) -> dict[str, Answer]:
    cm = summer(student_id)
    silent = cm.always_negative()
    only_tn = Phrase(
        "A camera that never rang would also be right on today's false alarms.",
        "まったく鳴らなければ、いま誤報になっている写真でも判定は正しくなります。",
    )
    return {
        "alarms_with_bear": Answer(
            cm.precision,
            [(cm.recall, SWAPPED_RATES)],
            follows=from_counts(student_id, lambda own: own.precision),
        ),
        "bears_with_alarm": Answer(
            cm.recall,
            [(cm.precision, SWAPPED_RATES)],
            follows=from_counts(student_id, lambda own: own.recall),
        ),
        "right_calls": Answer(
            cm.accuracy,
            [(cm.error_rate, ERROR_RATE)],
            follows=from_counts(
                student_id, lambda own: own.accuracy, lambda own: (own.tp + own.tn) / cm.total
            ),
        ),
        "right_calls_if_silent": Answer(
            silent.accuracy,
            [(silent.error_rate, ERROR_RATE), (cm.tn / cm.total, only_tn)],
            follows=from_counts(
                student_id, lambda own: 1 - own.prevalence, lambda own: (own.fp + own.tn) / cm.total
            ),
        ),
    }


def winter(student_id: str) -> dict[str, Answer]:
    cm = summer(student_id)
    tp, fp = 40 * cm.recall, 1960 * cm.false_positive_rate
    from_alarms = Phrase(
        "The share of false alarms is taken from the alarms. Take it from the photos with no bear.",
        "警報のうちの誤報の割合を使っています。クマのいない写真のうちの割合を使いましょう。",
    )
    cleared = Phrase(
        "This counts the photos rightly left silent, not the false alarms.",
        "これは誤報の数ではなく、クマがおらず警報も鳴らなかった写真（真陰性）の数です。",
    )
    found = Phrase(
        "This counts the bears that are found, not those that are missed.",
        "これは見逃す数ではなく、見つける数です。",
    )
    as_in_summer = Phrase(
        "This is the summer's count. Apply the summer's rate to the winter's photos.",
        "これは夏の件数です。夏の率を、冬の写真の数にかけましょう。",
    )
    by_recall = Route(shares(student_id), lambda bears_with_alarm: 40 * (1 - bears_with_alarm))
    expected = {
        "winter_misses": Answer(
            40 - tp,
            [(tp, found), (cm.fn, as_in_summer)],
            within=0.55,
            follows=[by_recall, *from_counts(student_id, lambda own: 40 * (1 - own.recall))],
        ),
        "winter_false_alarms": Answer(
            fp,
            [
                (1960 * (1 - cm.precision), from_alarms),
                (1960 - fp, cleared),
                (2000 * cm.false_positive_rate, EVERY_PHOTO),
                (cm.fp, as_in_summer),
            ],
            within=1.5,
            follows=from_counts(student_id, lambda own: 1960 * own.false_positive_rate),
        ),
    }

    def precision(winter_misses: float, winter_false_alarms: float) -> float:
        return ratio(40 - winter_misses, 40 - winter_misses + winter_false_alarms)

    routes = from_counts(student_id, lambda own: own.at_prevalence(40 / 2000).precision)
    routes.append(Route(expected, precision))
    mistakes = [(cm.precision, SUMMER_PRECISION)]
    return expected | {
        "winter_precision": Answer(tp / (tp + fp), mistakes, within=0.003, follows=routes)
    }


def matrix(y_true: Array, y_pred: Array, positive: Any = 1) -> ConfusionMatrix:
    return ConfusionMatrix.from_predictions(y_true, y_pred, pos_label=positive)


def silences_per_bear(*given: Any) -> float:
    cm = matrix(*given)
    return ratio(cm.fn + cm.tn, cm.tp + cm.fn)


def wasted_trips(prevalence: float, recall: float, specificity: float) -> float:
    return ratio((1 - prevalence) * (1 - specificity), prevalence * recall)


SEASONS = [
    (photos.y_true[:60], photos.y_pred[:60])
    for photos in map(camera_photos, ["key-1", "key-2", "key-3"])
    if photos.y_pred is not None
] + [(np.array([1, 1, 1, 0, 0, 1, 0, 1, 0]), np.array([0, 1, 0, 0, 1, 0, 0, 1, 0]))]
IN_WORDS = [[np.where(labels, "bear", "none") for labels in season] for season in SEASONS]

QUESTIONS = {
    "q1_counts": Numbers(counts),
    "q2_shares": Numbers(shares),
    "q3_all_clear": Function(
        "all_clear",
        lambda *labels: matrix(*labels).npv,
        [
            Part(2, SEASONS),
            Part(
                1,
                [([1, 0, 1], [1, 1, 1]), ([1, 1], [0, 0]), ([0, 0], [0, 1]), ([1, 0], [0, 0])],
                UNDEFINED,
            ),
        ],
        [
            (
                lambda *labels: matrix(*labels).specificity,
                Phrase(
                    "This is the specificity: it divides by the photos with no bear.",
                    "これは特異度です。クマのいない写真の数で割っています。",
                ),
            ),
            (lambda *labels: 1 - matrix(*labels).npv, ERROR_RATE),
        ],
    ),
    "q4_bug": Function(
        "miss_rate",
        lambda *given: 1 - matrix(*given).recall,
        [
            Part(2, [(*season, 1) for season in SEASONS]),
            Part(
                1,
                [(*SEASONS[3], 0), (*IN_WORDS[0], "bear"), (*IN_WORDS[3], "bear")],
                Phrase(
                    "It works only when the positive label is 1. Use the argument positive.",
                    "陽性のラベルが 1 のときしか正しく動きません。引数 positive を使いましょう。",
                ),
            ),
        ],
        [
            (
                lambda *given: matrix(*given).error_rate / matrix(*given).prevalence,
                Phrase(
                    "False alarms are still counted as misses.",
                    "まだ誤報を見逃しとして数えています。",
                ),
            ),
            (
                silences_per_bear,
                Phrase(
                    "It counts every silent photo as a miss, even one with no bear.",
                    "クマのいない写真も含めて、鳴らなかった写真をすべて見逃しとして数えています。",
                ),
            ),
            (
                lambda *given: matrix(*given).fn / matrix(*given).total,
                Phrase(
                    "It divides by all the photos, not by the bears.",
                    "クマの写真の数ではなく、すべての写真の数で割っています。",
                ),
            ),
        ],
    ),
    "q5_winter": Numbers(winter),
    "q6_trips": Function(
        "wasted_trips",
        wasted_trips,
        [
            Part(2, [(0.3, 0.7, 0.8), (0.004, 0.95, 0.97), (0.12, 0.55, 0.6), (0.6, 0.9, 0.25)]),
            Part(1, [(0, 0.9, 0.8), (0.2, 0, 0.7), (0.2, 0.7, 1), (1, 1, 0.5)], UNDEFINED),
        ],
        [
            (
                lambda share, recall, spec: (1 - share) * spec / (share * recall),
                Phrase(
                    "It uses the specificity where 1 − specificity belongs.",
                    "「1 − 特異度」を使うところで、特異度をそのまま使っています。",
                ),
            ),
            (
                lambda share, recall, spec: (1 - spec) / (share * recall),
                EVERY_PHOTO,
            ),
        ],
    ),
}
