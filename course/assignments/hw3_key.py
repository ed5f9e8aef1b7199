"""The hidden tests of hw3, and the mistakes that its feedback can name."""

from functools import lru_cache

import numpy as np

from course.questions import Answer, Function, Numbers, Part, Route
from prfkit import ConfusionMatrix, sweep
from prfkit.coursework import district_counts, pipes, ten_pipes
from prfkit.curves import Sweep
from prfkit.labels import Array
from prfkit.text import Phrase

VERSION = globals().get("VERSION", 2)  # of the data; the grader passes each hand-in's own
COSTS = {"fp_cost": 2, "fn_cost": 17}
SWAPPED_COSTS = Phrase(
    "The two costs are swapped. A false alarm is a sound pipe that is inspected.",
    "2つのコストが逆です。誤検出とは、健全な管を点検してしまうことです。",
)
CHOSEN_ON_TEST = Phrase(
    "The threshold was chosen on the test data. Choose it on the validation data.",
    "しきい値をテストデータで選んでいます。検証データで選びましょう。",
)
WRONG_DATA = Phrase(
    "This is the cost on the validation data. Report the cost on the test data.",
    "これは検証データでのコストです。報告するのはテストデータでのコストです。",
)


def areas(student_id: str) -> dict[str, Answer]:
    street = ten_pipes(student_id, VERSION)
    assert street.y_score is not None
    curve = sweep(street.y_true, street.y_score)
    losses = Phrase(
        "This counts the pairs in which the sound pipe scores higher.",
        "健全な管のスコアのほうが高いペアを数えています。",
    )
    every_row = Phrase(
        "This averages the precision at every pipe. Use only the pipes that leak.",
        "すべての管の位置で適合率を平均しています。漏水している管の位置だけを使います。",
    )
    pairs = Phrase(
        "This is the number of pairs won. Divide it by the number of all pairs.",
        "これは漏水している管のほうが高いペアの数です。ペアの総数で割ります。",
    )
    sloped = Phrase(
        "This is the trapezoid rule. Average precision is the area under the steps.",
        "これは台形則で求めた面積です。平均適合率は、階段の下の面積です。",
    )
    trapezoid = float(np.trapezoid([1, *curve.precision], [0, *curve.recall]))
    wins = round(curve.roc_auc * curve.tp[-1] * curve.fp[-1])
    return {
        "street_auc": Answer(
            curve.roc_auc, [(1 - curve.roc_auc, losses), (wins, pairs)], within=0.005
        ),
        "street_ap": Answer(  # on paper, each precision may be rounded to two decimals
            curve.average_precision, [(curve.precision.mean(), every_row)], within=0.008
        ).naming((trapezoid, sloped)),
    }


def districts(student_id: str) -> dict[str, Answer]:
    counts = district_counts(student_id, VERSION)
    each = {name: ConfusionMatrix(**leaks, fp=0, tn=0) for name, leaks in counts.items()}
    city = each["A"] + each["B"] + each["C"]
    averaged = Phrase(
        "This averages the three recalls. Pool the counts instead.",
        "3つの再現率を平均しています。件数を合算してから割りましょう。",
    )
    upper = Phrase(
        "This is the upper end of the interval. The lower end was asked for.",
        "これは区間の上端です。求めるのは下端です。",
    )
    plain = Phrase(
        "This is the recall minus 1.96 standard errors, which is not Wilson's interval.",
        "これは再現率から標準誤差の1.96倍を引いた値で、ウィルソンの信頼区間ではありません。",
    )
    low, high = city.interval("recall")
    error = (city.recall * (1 - city.recall) / city.total) ** 0.5
    mean = sum(cm.recall for cm in each.values()) / 3
    return {
        "city_recall": Answer(city.recall, [(mean, averaged)]),
        "city_recall_low": Answer(
            low, [(high, upper), (city.recall - 1.96 * error, plain)], within=0.002
        ),
    }


@lru_cache
def curves(student_id: str, part: str) -> dict[str, Sweep]:
    return {
        name: sweep(model.y_true, model.y_score, pos_label="leak")
        for name, model in pipes(student_id, part, VERSION).items()
        if model.y_score is not None
    }


def lowest_cost(curve: Sweep) -> float:
    return curve.at(curve.cheapest_threshold(**COSTS)).cost(**COSTS)


def cost_at(curve: Sweep, threshold: float) -> float:
    return curve.at(round(threshold, 2)).cost(**COSTS)


def thresholds(student_id: str) -> dict[str, Answer]:
    validation, test = curves(student_id, "validation"), curves(student_id, "test")
    by_formula = Phrase(
        "This is the formula for scores that are true probabilities. These scores are not.",
        "これはスコアが本当の確率である場合の公式です。このスコアは確率ではありません。",
    )
    by_f1 = Phrase(
        "This threshold has the best F1, which ignores the stated costs.",
        "これは F1 が最大になるしきい値で、与えられたコストを反映していません。",
    )
    in_yen = Phrase(
        "This is in yen. Give it in units of ¥10,000.", "円で答えています。単位は万円です。"
    )
    chosen = {}
    for name, curve in validation.items():
        mistakes = [
            (curve.cheapest_threshold(COSTS["fn_cost"], COSTS["fp_cost"]), SWAPPED_COSTS),
            (test[name].cheapest_threshold(**COSTS), CHOSEN_ON_TEST),
            (curve.best_threshold(), by_f1),
            (COSTS["fp_cost"] / sum(COSTS.values()), by_formula),
        ]
        chosen[f"threshold_{name.lower()}"] = Answer(
            curve.cheapest_threshold(**COSTS), mistakes, needs=f"cost_{name.lower()}"
        )

    def cost(name: str, route: Route) -> Answer:
        lowest = lowest_cost(validation[name])
        mistakes = [(lowest_cost(test[name]), CHOSEN_ON_TEST), (lowest * 10_000, in_yen)]
        return Answer(lowest, mistakes, follows=[route])

    on_a = Route(chosen, lambda threshold_a: cost_at(validation["A"], threshold_a))
    on_b = Route(chosen, lambda threshold_b: cost_at(validation["B"], threshold_b))
    return {
        "cost_a": cost("A", on_a),
        "threshold_a": chosen["threshold_a"],
        "cost_b": cost("B", on_b),
        "threshold_b": chosen["threshold_b"],
    }


def recommendation(student_id: str) -> dict[str, Answer]:
    validation, test = curves(student_id, "validation"), curves(student_id, "test")
    best, other = sorted(validation, key=lambda name: lowest_cost(validation[name]))
    cm = test[best].at(validation[best].cheapest_threshold(**COSTS))
    dearer = Phrase(
        "This model costs more on the validation data. Check your two costs in Q6.",
        "このモデルは検証データでのコストが高いほうです。問6の2つのコストを確かめましょう。",
    )
    dearer_baseline = Phrase(
        "This is the dearer of the two policies that need no model.",
        "これはモデルを使わない2つの方針のうち、コストが高いほうです。",
    )
    baselines = sorted(x.cost(**COSTS) for x in (cm.always_negative(), cm.always_positive()))
    seen = validation[best].at(0)
    on_validation = min(x.cost(**COSTS) for x in (seen.always_negative(), seen.always_positive()))
    shortcuts = [(lowest_cost(test[best]), CHOSEN_ON_TEST)]
    shortcuts += [(lowest_cost(validation[best]), WRONG_DATA)]
    earlier = thresholds(student_id)
    cheaper = Route(earlier, lambda cost_a, cost_b: "A" if cost_a <= cost_b else "B")
    model = Answer(best, [(other, dearer)], needs="test_cost", follows=[cheaper])
    earlier = earlier | {"chosen_model": model}

    def tested(name: str, chosen: str, threshold: float) -> float | None:
        return None if Answer(name).judge(chosen) else cost_at(test[name], threshold)

    routes = [
        Route(earlier, lambda chosen_model, threshold_a: tested("A", chosen_model, threshold_a)),
        Route(earlier, lambda chosen_model, threshold_b: tested("B", chosen_model, threshold_b)),
    ]
    return {
        "test_cost": Answer(cm.cost(**COSTS), shortcuts, follows=routes),
        "chosen_model": model,
        "baseline_cost": Answer(baselines[0], [(baselines[1], dearer_baseline)]).naming(
            (on_validation, WRONG_DATA)
        ),
    }


def recall_within(y_true: Array, y_score: Array, limit: float) -> float:
    curve = sweep(y_true, y_score)
    return float(np.max(curve.recall[curve.false_positive_rate <= limit], initial=0))


def cost_per_pipe(recall: float, fpr: float, leaking: float, fp: float, fn: float) -> float:
    return (1 - leaking) * fpr * fp + leaking * (1 - recall) * fn


def cost_on(reported: tuple[Array, Array], chosen: tuple[Array, Array], *costs: float) -> float:
    threshold = sweep(*chosen).cheapest_threshold(*costs)
    return sweep(*reported).at(threshold).cost(fp_cost=costs[0], fn_cost=costs[1])


TRUTH = [0, 1, 0, 1, 0, 0, 1, 0, 1, 0, 0, 1, 0]
DISTINCT = [0.15, 0.97, 0.84, 0.62, 0.33, 0.55, 0.78, 0.06, 0.24, 0.41, 0.19, 0.47, 0.71]
TIED = [0.1, 0.9, 0.7, 0.7, 0.4, 0.7, 0.7, 0.1, 0.4, 0.4, 0.1, 0.4, 0.4]
OTHER = [0.52, 0.58, 0.21, 0.36, 0.45, 0.66, 0.91, 0.12, 0.74, 0.08, 0.29, 0.17, 0.39]

QUESTIONS = {
    "q1_areas": Numbers(areas),
    "q2_recall_within": Function(
        "recall_within",
        recall_within,
        [
            Part(2, [(TRUTH, DISTINCT, limit) for limit in (0.05, 0.2, 0.3, 0.45, 0.9)]),
            Part(
                1,
                [
                    (TRUTH, TIED, 0.2),
                    (TRUTH, TIED, 0.55),
                    (TRUTH[::-1], TIED[::-1], 0.2),
                    (TRUTH, [0.5 + score / 1000 for score in DISTINCT], 0.3),
                ],
                Phrase(
                    "It goes wrong on equal or very close scores. Try each score as the threshold.",
                    "同点や僅差のスコアで正しく動きません。各スコアをしきい値として試します。",
                ),
            ),
            Part(
                1,
                [(TRUTH, DISTINCT, 0.25), (TRUTH, DISTINCT, 0), (TRUTH[2:], DISTINCT[2:], 0.1)],
                Phrase(
                    "It goes wrong exactly at the limit, or when only flagging nothing is allowed.",
                    "上限ちょうどの場合か、1本も検出できない場合に、正しく動きません。",
                ),
            ),
        ],
    ),
    "q3_cost_per_pipe": Function(
        "cost_per_pipe",
        cost_per_pipe,
        [Part(2, [(0.7, 0.15, 0.3, 3, 11), (0.95, 0.4, 0.02, 1, 50), (0.4, 0.05, 0.6, 8, 2)])],
        [
            (lambda r, fpr, leaking, fp, fn: cost_per_pipe(r, fpr, leaking, fn, fp), SWAPPED_COSTS),
            (
                lambda r, fpr, leaking, fp, fn: 1000 * cost_per_pipe(r, fpr, leaking, fp, fn),
                Phrase(
                    "This is the cost of 1,000 pipes. Divide by their number.",
                    "これは管1,000本分のコストです。本数で割ります。",
                ),
            ),
            (
                lambda recall, fpr, leaking, fp, fn: fpr * fp + (1 - recall) * fn,
                Phrase(
                    "It leaves out the prevalence. Each rate applies to its own class alone.",
                    "正例の割合が入っていません。それぞれの率は、片方のクラスだけにかかります。",
                ),
            ),
        ],
    ),
    "q4_districts": Numbers(districts),
    "q5_bug": Function(
        "reported_cost",
        lambda y, s, test_y, test_s, *costs: cost_on((test_y, test_s), (y, s), *costs),
        [
            Part(
                3,
                [
                    (TRUTH, DISTINCT, TRUTH, OTHER, 1, 4),
                    (TRUTH, OTHER, TRUTH[1:], DISTINCT[1:], 2, 3),
                    (TRUTH[3:], DISTINCT[3:], TRUTH, OTHER, 5, 2),
                ],
            )
        ],
        [
            (lambda y, s, *rest: cost_on(rest[:2], rest[:2], *rest[2:]), CHOSEN_ON_TEST),
            (lambda y, s, *rest: cost_on((y, s), (y, s), *rest[2:]), WRONG_DATA),
        ],
        may_use_libraries=True,
    ),
    "q6_thresholds": Numbers(thresholds),
    "q7_recommendation": Numbers(recommendation),
}
