"""The hidden tests of hw4, and the mistakes that its feedback can name."""

from math import comb

import numpy as np

from course.questions import Answer, Function, Numbers, Part, Route
from prfkit import ConfusionMatrix, MulticlassMatrix, brier_score_loss, by_group, difference
from prfkit.arithmetic import ratio
from prfkit.coursework import apple_faults, apples
from prfkit.labels import Array
from prfkit.text import Phrase

SWAPPED_MACHINES = Phrase("The two machines are swapped.", "新型機と従来機が逆です。")
NOT_SQUARED = Phrase(
    "The gaps are not squared. The Brier score is the mean of their squares.",
    "差を2乗していません。ブライアスコアは差の2乗の平均です。",
)
EVERY_APPLE = Phrase(
    "Each apple counts the same here, so the commonest kind decides. Give each kind one vote.",
    "りんご1個ずつを同じ重みで数えているので、多い種類で値が決まります。種類ごとに同じ重みにします。",
)


def p_value(only_new_right: float, only_old_right: float) -> float:
    tosses, fewer = round(only_new_right + only_old_right), min(only_new_right, only_old_right)
    return min(1, 2 * sum(comb(tosses, n) for n in range(round(fewer) + 1)) / 2**tosses)


def better(student_id: str) -> dict[str, Answer]:
    trial = apples(student_id)
    new, old = trial.new_pred == trial.y_true, trial.old_pred == trial.y_true
    only_new, only_old = int(np.sum(new & ~old)), int(np.sum(old & ~new))
    shared = Phrase(
        "This includes the apples that both machines get right.",
        "2台とも正解したりんごも数えています。",
    )
    one_way = Phrase(
        "This is the chance in one machine's favour. Count both ways.",
        "片方の機械に偏る確率だけを求めています。両方の向きを数えます。",
    )
    split = {
        "only_new_right": Answer(only_new, [(only_old, SWAPPED_MACHINES), (new.sum(), shared)]),
        "only_old_right": Answer(only_old, [(only_new, SWAPPED_MACHINES), (old.sum(), shared)]),
    }
    chance = p_value(only_new, only_old)
    of_f1 = Phrase(
        'This compares F1, as pk.difference does unless told. Pass metric="accuracy".',
        'pk.difference の既定のまま、F1 を比べています。metric="accuracy" を渡します。',
    )
    the_gap = Phrase(
        "This is the gap in accuracy, not the chance of such a gap.",
        "これは正解率の差です。求めるのは、その差が偶然に生じる確率です。",
    )
    orders = (trial.new_pred, trial.old_pred), (trial.old_pred, trial.new_pred)
    slips = [(difference(trial.y_true, *order).p_value, of_f1) for order in orders]
    answer = Answer(chance, [(chance / 2, one_way)], follows=[Route(split, p_value)])
    return split | {"trial_p_value": answer.naming(*slips, (new.mean() - old.mean(), the_gap))}


def sure(student_id: str) -> dict[str, Answer]:
    trial = apples(student_id)
    is_sure, gaps = trial.new_prob > 0.9, np.abs(trial.new_prob - trial.y_true)
    promised, bad = trial.new_prob[is_sure].mean(), trial.y_true[is_sure].mean()
    swapped = Phrase(
        "What was promised and what happened are swapped.", "見込みの割合と実際の割合が逆です。"
    )
    edge = Phrase(
        "0.9 is only the lowest of their probabilities. Take their mean.",
        "0.9 は確率の下限にすぎません。それらのりんごの確率の平均を取ります。",
    )
    of_all_bad = Phrase(
        "This divides by all the bad apples. Divide by those above 0.9.",
        "傷んだりんご全体の数で割っています。確率が 0.9 を超えるりんごの数で割ります。",
    )
    summed = Phrase(
        "This is the sum of the squares. Take their mean.", "これは2乗の合計です。平均を取ります。"
    )
    of_calls = Phrase(
        "This scores the 0s and 1s in new_pred. The Brier score needs the probabilities, new_prob.",
        "これは判定 new_pred から求めた値です。ブライアスコアは確率 new_prob から求めます。",
    )
    return {
        "sure_promised": Answer(promised, [(bad, swapped), (0.9, edge)]),
        "sure_bad": Answer(
            bad, [(promised, swapped), (is_sure[trial.y_true == 1].mean(), of_all_bad)]
        ),
        "trial_brier": Answer(
            brier_score_loss(trial.y_true, trial.new_prob),
            [(gaps.mean(), NOT_SQUARED), (np.sum(gaps**2), summed)],
        ).naming((np.mean(trial.new_pred != trial.y_true), of_calls)),
    }


def kinds(student_id: str) -> dict[str, Answer]:
    m = MulticlassMatrix(apple_faults(student_id), ["bruise", "scab", "rot"])
    macro, micro, weighted = (m.average("f1", how) for how in ("macro", "micro", "weighted"))
    precision, recall = m.average("precision"), m.average("recall")
    by_row = Phrase(
        "This is the recall of scab. What the machine said is in the columns.",
        "これは scab の再現率です。機械の判定は列のほうです。",
    )
    of_means = Phrase(
        "This is the F1 of the mean precision and the mean recall. Average the three F1 instead.",
        "これは適合率の平均と再現率の平均から求めた F1 です。3つの F1 を平均します。",
    )
    not_pooled = Phrase(
        "This averages three F1. Pool the counts first, and work out one F1.",
        "3つの F1 を平均しています。先に件数を合算してから、F1 を1回だけ求めます。",
    )
    other_macro = 2 * precision * recall / (precision + recall)
    return {
        "scab_calls_right": Answer(m["scab"].precision, [(m["scab"].recall, by_row)]),
        "kinds_f1": Answer(
            macro,
            [(micro, EVERY_APPLE), (weighted, EVERY_APPLE), (other_macro, of_means)],
            within=0.002,
        ),
        "apples_f1": Answer(micro, [(macro, not_pooled), (weighted, not_pooled)]),
    }


def belt(student_id: str) -> dict[str, Answer]:
    trial = apples(student_id)
    cm = ConfusionMatrix.from_predictions(trial.y_true, trial.new_pred)
    whole = Phrase(
        "This is the recall of both colours together.", "これは赤と青を合わせた再現率です。"
    )
    of_all_bad = Phrase(
        "This divides by the bad apples of both colours.",
        "両方の色の傷んだりんごの数で割っています。",
    )
    as_in_trial = Phrase(
        "This is the trial's precision, where half the apples were bad.",
        "これは、半数が傷んでいた試験での適合率です。",
    )
    every_apple = Phrase(
        "It lets every apple raise a false alarm. Only the good ones can.",
        "すべてのりんごから誤検出が出る計算です。誤検出になるのは正常なりんごだけです。",
    )
    of_old = Phrase(
        "This is the old machine's. Use new_pred.", "これは従来機の値です。new_pred を使います。"
    )
    old = by_group(trial.y_true, trial.old_pred, trial.colour)
    recalls = {
        f"{colour}_recall": Answer(
            group.recall, [(cm.recall, whole), (group.tp / (cm.tp + cm.fn), of_all_bad)]
        ).naming((old[colour].recall, of_old))
        for colour, group in by_group(trial.y_true, trial.new_pred, trial.colour).items()
    }
    found = 0.05 * cm.recall
    mistakes = [
        (cm.precision, as_in_trial),
        (found / (found + cm.false_positive_rate), every_apple),
    ]
    return recalls | {
        "belt_precision": Answer(cm.at_prevalence(0.05).precision, mistakes, within=0.002)
    }


def share_left(y_true: Array, y_prob: Array) -> float:
    return ratio(float(np.mean((y_prob - y_true) ** 2)), float(y_true.var()))


def macro_recall(y_true: Array, y_pred: Array, among: Array) -> float:
    return float(np.mean([np.mean(y_pred[y_true == kind] == kind) for kind in np.unique(among)]))


def good_weight(y_true: Array, prevalence: float) -> float:
    return float(y_true.mean() / (1 - y_true.mean()) * (1 - prevalence) / prevalence)


def named(letters: str) -> list[str]:
    return [{"b": "bruise", "s": "scab", "r": "rot", "h": "hail"}[x] for x in letters]


TRUTH = [0, 1, 0, 0, 1, 0, 0, 0, 1, 0, 0]
FORECASTS = [
    (TRUTH, [0.1, 0.8, 0.3, 0.05, 0.55, 0.2, 0.6, 0.15, 0.9, 0.0, 0.35]),
    (TRUTH, [0.7, 0.4, 0.9, 0.2, 0.1, 0.5, 0.65, 0.3, 1.0, 0.45, 0.8]),
    ([1, 1, 0, 1, 1], [0.95, 0.7, 0.45, 0.85, 0.6]),
]

QUESTIONS = {
    "q1_better": Numbers(better),
    "q2_sure": Numbers(sure),
    "q3_skill": Function(
        "brier_skill",
        lambda *given: 1 - share_left(*given),
        [
            Part(2, FORECASTS),
            Part(
                1,
                [([0, 0], [0.2, 0.1]), ([1, 1, 1], [0.9, 0.6, 1.0]), ([1, 0], [1.0, 0.0])],
                Phrase(
                    "It does not return np.nan exactly when y_true holds one class alone.",
                    "np.nan を返す条件が、y_true が片方のクラスだけになる条件と一致していません。",
                ),
            ),
        ],
        [
            (
                share_left,
                Phrase(
                    "This is the share that is left, not the share that is removed.",
                    "これは減らした割合ではなく、残っている割合です。",
                ),
            ),
            (
                lambda y_true, y_prob: 1 - np.mean((y_prob - y_true) ** 2) / 0.25,
                Phrase(
                    "Its constant forecast is always 0.5. Use the prevalence in y_true.",
                    "一定の予測がいつも 0.5 になっています。y_true の正例の割合を使います。",
                ),
            ),
        ],
    ),
    "q4_kinds": Numbers(kinds),
    "q5_bug": Function(
        "macro_recall",
        lambda y_true, y_pred: macro_recall(y_true, y_pred, y_true),
        [
            Part(
                2,
                [
                    (named("bbbbbsssrr"), named("bbbbsssbbs")),
                    (named("rbsbsbrbb"), named("bbbbbbbbb")),
                    (named("bsrbbsrbs"), named("bsrsbbbbs")),
                ],
            ),
            Part(
                1,
                [(named("bbbsss"), named("brbssb")), (named("hhbsrb"), named("hbbsbr"))],
                Phrase(
                    "It goes wrong when y_true holds other kinds than the usual three.",
                    "y_true に現れる種類がいつもの3つでないと、正しく動きません。",
                ),
            ),
        ],
        [
            (
                lambda y_true, y_pred: macro_recall(y_true, y_pred, y_pred),
                Phrase(
                    "A kind that is never predicted is still left out of the mean.",
                    "一度も判定されなかった種類が、まだ平均から抜けています。",
                ),
            ),
            (lambda y_true, y_pred: np.mean(y_true == y_pred), EVERY_APPLE),
        ],
    ),
    "q6_belt": Numbers(belt),
    "q7_weight": Function(
        "good_weight",
        good_weight,
        [Part(2, [(TRUTH, 0.05), (TRUTH, 0.6), ([1, 1, 0, 1, 1], 0.3), ([0, 1], 0.01)])],
        [
            (
                lambda y_true, prevalence: (1 - prevalence) / prevalence,
                Phrase(
                    "It works only when there are as many good apples as bad ones.",
                    "正常なりんごと傷んだりんごが同じ数のときしか、正しく動きません。",
                ),
            ),
            (
                lambda y_true, prevalence: 1 / good_weight(y_true, prevalence),
                Phrase(
                    "This is the weight of a bad apple, if each good one keeps a weight of 1.",
                    "これは、正常なりんごの重みを1としたときの、傷んだりんごの重みです。",
                ),
            ),
        ],
    ),
}
