"""The hidden tests of hw2, and the mistakes that its feedback can name."""

from functools import lru_cache
from itertools import product

import numpy as np

from course.questions import Answer, Function, Numbers, Part, Route
from prfkit import ConfusionMatrix, sweep
from prfkit.arithmetic import ratio
from prfkit.coursework import emails
from prfkit.curves import Sweep
from prfkit.labels import Array
from prfkit.text import Phrase

VERSION = globals().get("VERSION", 2)  # of the data; the grader passes each hand-in's own
STRICT = Phrase(
    "A score equal to the threshold was left out. Use >=, not >.",
    "しきい値と等しいスコアが入っていません。> ではなく >= を使います。",
)
SWAPPED = Phrase("Precision and recall are swapped.", "適合率と再現率を取り違えています。")
PLAIN_MEAN = Phrase(
    "This is the plain mean of precision and recall, not the harmonic mean.",
    "これは適合率と再現率の算術平均です。F値には調和平均を使います。",
)
WRONG_WAY = Phrase(
    "β leans the wrong way. A β above 1 gives more weight to misses.",
    "β の向きが逆です。β が1より大きいと、見逃しのほうが重くなります。",
)
NOT_SQUARED = Phrase(
    "In the formula, FN has the weight β², not β. Was the weight itself used as β?",
    "式の中の FN の重みは、β ではなく β² です。重みをそのまま β に入れていないか確かめましょう。",
)
OTHER_THRESHOLD = Phrase(
    "This is the value at another threshold. Unless told, from_scores uses 0.5.",
    "これは別のしきい値での値です。from_scores は、指定しないと 0.5 を使います。",
)
JUST_ABOVE = 0.001  # scores are whole hundredths


@lru_cache
def inbox(student_id: str) -> Sweep:
    day = emails(student_id, VERSION)
    assert day.y_score is not None
    return sweep(day.y_true, day.y_score)


def two_settings(student_id: str) -> dict[str, Answer]:
    curve, answers = inbox(student_id), {}
    for name, threshold in ("low", 0.3), ("high", 0.7):
        cm, strict = curve.at(threshold), curve.at(threshold + JUST_ABOVE)
        for metric, other in ("precision", "recall"), ("recall", "precision"):
            mistakes = [(getattr(strict, metric), STRICT), (getattr(cm, other), SWAPPED)]
            answers[f"{name}_{metric}"] = Answer(getattr(cm, metric), mistakes).naming(
                (getattr(curve.at(0.5), metric), OTHER_THRESHOLD)
            )
    return answers


def contract(student_id: str) -> dict[str, Answer]:
    curve = inbox(student_id)
    threshold = max(step / 20 for step in range(1, 20) if curve.at(step / 20).recall >= 0.8)
    cm = curve.at(threshold)
    lowest = Phrase(
        "This is the lowest setting that keeps the promise. The highest one was asked for.",
        "これは約束を守れる最も低い設定です。求めるのは最も高い設定です。",
    )
    flagged = Phrase(
        "This counts every flagged email, the phishing included.",
        "フィッシングも含めて、検出されたメールをすべて数えています。",
    )
    settings = {"contract_threshold": Answer(threshold, [(0.05, lowest)])}
    counted = Route(settings, lambda contract_threshold: curve.at(round(contract_threshold, 2)).fp)
    mistakes = [(cm.fp + cm.tp, flagged), (curve.at(threshold + JUST_ABOVE).fp, STRICT)]
    return {
        "contract_false_alarms": Answer(cm.fp, mistakes, follows=[counted]),
        "contract_threshold": Answer(threshold, [(0.05, lowest)], needs="contract_false_alarms"),
    }


def f_scores(student_id: str) -> dict[str, Answer]:
    curve = inbox(student_id)
    cm, strict = curve.at(0.3), curve.at(0.3 + JUST_ABOVE)

    def score(beta: float, *mistakes: tuple[float, Phrase]) -> Answer:
        def own(low_precision: float, low_recall: float) -> float:
            return (1 + beta**2) / (beta**2 / low_recall + 1 / low_precision)

        return Answer(
            cm.fbeta(beta),
            [*mistakes, (strict.fbeta(beta), STRICT)],
            within=0.002,
            follows=[Route(two_settings(student_id), own)],
        ).naming(*((curve.at(other).fbeta(beta), OTHER_THRESHOLD) for other in (0.5, 0.7)))

    def weighted(beta: float) -> Answer:
        return score(beta, (cm.fbeta(1 / beta), WRONG_WAY), (cm.fbeta(beta**2), NOT_SQUARED))

    return {
        "f_even": score(1, ((cm.precision + cm.recall) / 2, PLAIN_MEAN)),
        "f_security": weighted(3),
        "f_sales": weighted(0.5),
    }


def precision_in_top(y_true: Array, y_score: Array, k: int) -> float:
    threshold = np.sort(y_score)[::-1][:k][-1]
    return ConfusionMatrix.from_scores(y_true, y_score, threshold).precision


def recall_needed(precision: float, target: float) -> float:
    recall = ratio(target * precision, 2 * precision - target)
    return recall if 0 <= recall <= 1 else np.nan


def fbeta(tp: int, fp: int, fn: int, beta: float) -> float:
    return ConfusionMatrix(tp=tp, fp=fp, fn=fn, tn=0).fbeta(beta)


TRUTH = [0, 1, 0, 1, 0, 0, 1, 0, 1, 0, 0, 1]
DISTINCT = [0.12, 0.93, 0.81, 0.66, 0.35, 0.58, 0.87, 0.04, 0.27, 0.49, 0.21, 0.74]
TIED = [0.1, 0.9, 0.6, 0.6, 0.3, 0.6, 0.9, 0.1, 0.3, 0.6, 0.3, 0.6]

QUESTIONS = {
    "q1_settings": Numbers(two_settings),
    "q2_contract": Numbers(contract),
    "q3_top": Function(
        "precision_in_top",
        precision_in_top,
        [
            Part(2, [(TRUTH, DISTINCT, k) for k in (1, 2, 3, 5, 7, 10, 12)]),
            Part(
                1,
                [(TRUTH, TIED, k) for k in (3, 5, 8)],
                Phrase(
                    "It goes wrong on a tie with the k-th score. Check both parts of the division.",
                    "k 番目と同点のメールがあると正しく動きません。分子と分母を確かめましょう。",
                ),
            ),
            Part(
                1,
                [(TRUTH, DISTINCT, 30), (TRUTH[:5], DISTINCT[:5], 6)],
                Phrase(
                    "It goes wrong when there are fewer than k emails.",
                    "メールが k 通より少ないと、正しく動きません。",
                ),
            ),
        ],
        [
            (
                lambda y_true, y_score, k: y_true[np.argsort(y_score)[:k]].mean(),
                Phrase(
                    "It takes the lowest scores. Sorting puts the smallest first.",
                    "スコアの低いほうから取っています。並べ替えると小さい順になります。",
                ),
            ),
            (
                lambda y_true, y_score, k: y_true[:k].mean(),
                Phrase(
                    "It takes the first k emails, whatever their scores.",
                    "スコアに関係なく、先頭の k 通を取っています。",
                ),
            ),
        ],
    ),
    "q4_f_scores": Numbers(f_scores),
    "q5_recall_needed": Function(
        "recall_needed",
        recall_needed,
        [
            Part(2, [(0.9, 0.75), (0.55, 0.62), (0.8, 0.3), (0.35, 0.45), (1, 0.5)]),
            Part(
                1,
                [(0.5, 0.8), (0.65, 0.9), (0.6, 0.76), (0.6, 0.74), (0.98, 1), (1, 1)],
                Phrase(
                    "It does not return np.nan exactly when the recall would have to be above 1.",
                    "np.nan を返す条件が、必要な再現率が1を超える条件と一致していません。",
                ),
            ),
            Part(
                1,
                [(0.2, 0.7), (0.25, 0.5), (0.1, 1), (0.4, 0.9), (0.05, 0.08)],
                Phrase(
                    "When the precision is half the target or less, it does not return np.nan.",
                    "適合率が目標の半分以下のときに、np.nan を返していません。",
                ),
            ),
        ],
        [(lambda precision, target: 2 * target - precision, PLAIN_MEAN)],
    ),
    "q6_bug": Function(
        "vendor_fbeta",
        fbeta,
        [
            Part(2, [(12, 30, 3, 2), (40, 2, 25, 0.5), (7, 5, 9, 1), (21, 13, 4, 3)]),
            Part(
                1,
                [(*counts, 1) for counts in product((0, 1, 4), repeat=3)] + [(0, 4, 6, 2)],
                Phrase(
                    "It does not return np.nan exactly when the denominator is 0.",
                    "np.nan を返す条件が、分母が0になる条件と一致していません。",
                ),
                stands_alone=True,
            ),
        ],
        [(lambda tp, fp, fn, beta: fbeta(tp, fn, fp, beta), WRONG_WAY)],
    ),
}
