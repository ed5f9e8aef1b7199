"""Answers for 10_calibration."""

from collections.abc import Callable
from operator import ge, gt, le, lt
from typing import Any

from .. import datasets
from ..arithmetic import ratio
from ..calibration import brier_score_loss, calibration_table
from ..labels import Array
from ..text import Phrase
from .questions import Choice, Function, Question, Value
from .slips import BRACKETS, arrays

WEEK = arrays(rained=[1, 0, 1, 0, 0, 1, 1, 0], forecast=[0.8, 0.6, 0.7, 0.2, 0.7, 0.4, 0.9, 0.4])
FOUR_DAYS = brier_score_loss([1, 0, 0, 1], [0.9, 0.7, 0.2, 0.6])
EDGES = Phrase(
    "Look at the edges: a forecast equal to high is in, and one equal to low is out.",
    "境目を確かめましょう。high と等しい予報は含め、low と等しい予報は含めません。",
)


def _share(above: Any = gt, below: Any = le) -> Callable[..., Any]:
    def share(rained: Array, forecast: Array, low: float, high: float) -> Any:
        chosen = above(forecast, low) & below(forecast, high)
        return ratio(rained[chosen].sum(), chosen.sum())

    return share


def _squared(plots: Any) -> Any:
    days = datasets.calibrated()
    bent = {"p": days.y_score, "p²": days.y_score**2}
    return plots.calibration({name: calibration_table(days.y_true, x) for name, x in bent.items()})


QUESTIONS: dict[str, Question] = {
    "warm_up": Value(
        title=Phrase("Warm-up: the umbrella", "復習：傘を持つか"),
        right=3 / 17,
        hints=[
            Phrase(
                "Rain is positive. Which of the two costs is the false alarm?",
                "雨を陽性とします。2つの損のうち、誤検出にあたるのはどちらでしょうか。",
            ),
            Phrase(
                "At the break-even chance p, the two risks are equal: (1 − p) × 3 = p × 14.",
                "境目の確率 p では、2つの損の見込みが等しくなります。(1 − p) × 3 = p × 14 です。",
            ),
            Phrase(
                "Divide the cost of a false alarm by the sum of the two costs.",
                "誤検出のコストを、2つのコストの合計で割ります。",
            ),
        ],
        mistakes=[
            (
                14 / 17,
                Phrase(
                    "The costs are swapped. A soaking is the dearer mistake, so the threshold is "
                    "low.",
                    "コストが逆です。ずぶぬれのほうが損なので、しきい値は低くなります。",
                ),
            ),
            (3 / 14, Phrase("Divide by the sum of both costs.", "2つのコストの合計で割ります。")),
            (3 / 3 + 14, BRACKETS),
        ],
        reveal=Phrase(
            "3 / (3 + 14), or about 18%. That rule is only as good as the forecast: it assumes "
            "that 18% really means 18%.",
            "3 / (3 + 14) で、約18%です。ただし、この判断が正しいのは、"
            "予報の18%が本当に18%である場合だけです。",
        ),
    ),
    "one_bin": Function(
        title=Phrase("Write one bin", "1つのビンの関数"),
        right=_share(),
        inputs=[
            WEEK | {"low": low, "high": high}
            for low, high in [
                (0.55, 0.85),
                (0.1, 0.65),
                (0.6, 0.8),
                (0.4, 0.7),
                (0.8, 1),
                (0.1, 0.3),
                (0.9, 1),
                (0.7, 0.4),
            ]
        ],
        code="""
            chosen = (forecast > low) & (forecast <= high)
            if chosen.sum() == 0:
                return np.nan
            return rained[chosen].mean()
        """,
        hints=[
            Phrase(
                "First make a mask of the days in the range. Then look at the rain on those days "
                "alone.",
                "まず、範囲に入る日のマスクを作ります。次に、それらの日に雨が降ったかを調べます。",
            ),
            Phrase(
                "Join two comparisons of forecast with &. The mean of 1s and 0s is the share of "
                "1s.",
                "forecast についての2つの比較を & でつなぎます。1と0の平均は、1の割合になります。",
            ),
            Phrase(
                "Start with chosen = (forecast > low) & (forecast <= high). If chosen.sum() is "
                "not 0, average rained over those days.",
                "まず chosen = (forecast > low) & (forecast <= high) とします。chosen.sum() "
                "が0でなければ、該当する日の rained を平均します。",
            ),
        ],
        mistakes=[
            *((_share(*signs), EDGES) for signs in [(ge, le), (ge, lt), (gt, lt)]),
            (
                lambda rained, forecast, *ends: _share()(forecast, forecast, *ends),
                Phrase(
                    "That is the mean forecast. What is wanted is how often it really rained.",
                    "それは予報の平均です。求めるのは、実際に雨が降った割合です。",
                ),
            ),
        ],
        reveal=Phrase(
            "It is a precision, for the days in one range of scores in place of all those above "
            "a threshold.",
            "これは適合率の仲間です。しきい値以上のすべての日ではなく、"
            "ある範囲のスコアの日だけを対象にしています。",
        ),
    ),
    "squared": Choice(
        title=Phrase("Guess: squared forecasts", "まず考える：予報を2乗する"),
        is_guess=True,
        right="b",
        replies={
            "a": Phrase(
                "The forecasts do get worse, but AUC cannot see it.",
                "予報は確かに悪くなりますが、AUC には表れません。",
            ),
            "b": Phrase(
                "No two days change places.", "どの2日を比べても、順位は入れ替わりません。"
            ),
            "c": Phrase(
                "AUC counts pairs in the right order, and no pair changes its order.",
                "AUC は正しい順に並んだペアの割合で、順番の変わるペアはありません。",
            ),
        },
        picture=_squared,
        reveal=Phrase(
            "Squaring keeps the order, and AUC sees only the order. Yet on the days now forecast "
            "at 25% it rains half the time. **A model can rank well and still give the wrong "
            "probabilities.**",
            "2乗しても順位は変わらず、AUC は順位しか見ません。ところが、"
            "25%と予報されるようになった日の半分で雨が降ります。**順位づけが上手でも、"
            "確率が正しいとは限りません**。",
        ),
    ),
    "four_days": Value(
        title=Phrase("The Brier score of four days", "4日間のブライアスコア"),
        right=FOUR_DAYS,
        hints=[
            Phrase(
                "Write down what happened on each day as 1 or 0, and subtract it from the "
                "forecast.",
                "それぞれの日の結果を1か0で書き、予報から引きます。",
            ),
            Phrase(
                "On a rainy day the miss is 1 minus the forecast. On a dry day it is the "
                "forecast itself.",
                "雨の日のずれは「1 − 予報」、降らなかった日のずれは予報そのものです。",
            ),
            Phrase(
                "The misses are 0.1, 0.7, 0.2 and 0.4. Square each with ** 2, add them, and "
                "divide by 4.",
                "ずれは 0.1、0.7、0.2、0.4 です。それぞれを ** 2 で2乗して合計し、4で割ります。",
            ),
        ],
        mistakes=[
            (
                4 * FOUR_DAYS,
                Phrase(
                    "That is the sum. Divide by the number of days.",
                    "それは合計です。日数で割りましょう。",
                ),
            ),
            (
                0.35,
                Phrase("Square each miss before you average.", "平均する前に、ずれを2乗します。"),
            ),
            (
                0.35**2,
                Phrase(
                    "You squared the average. Square each miss first.",
                    "平均を2乗しています。先に1つずつ2乗しましょう。",
                ),
            ),
        ],
        reveal=Phrase(
            "The four squares are 0.01, 0.49, 0.04 and 0.16. The one bad day makes up most of "
            "the score, for squaring weighs a large miss heavily.",
            "2乗した値は 0.01、0.49、0.04、0.16 です。2乗すると大きなずれほど重くなるので、"
            "大きく外した1日がブライアスコアの大半を占めています。",
        ),
    ),
    "sure": Choice(
        title=Phrase("Guess: 99% sure", "まず考える：99%の自信"),
        is_guess=True,
        right="c",
        replies={
            "a": Phrase(
                "That is what the number claims. Nothing makes it true.",
                "モデルはそう主張していますが、そのとおりになる保証はありません。",
            ),
            "b": Phrase(
                "It is overconfident, and by more than that.",
                "確かに自信過剰ですが、その程度ではすみません。",
            ),
            "c": Phrase(
                "It is wrong four times in five when it is all but certain.",
                "ほぼ確実と言ったときでも、5回に4回は外れます。",
            ),
        },
        reveal=Phrase(
            "It is that sure of over 900 digits, and about 18% of them are 8s. Naive Bayes "
            "treats neighbouring pixels as separate witnesses, so it counts the same evidence "
            "many times. **That a method is called `predict_proba` does not make its output a "
            "probability.**",
            "900枚以上の画像にそれだけの自信を持っていますが、本当に8なのは約18%です。"
            "ナイーブベイズは隣り合う画素を別々の証人のように扱うので、"
            "同じ証拠を何度も数えてしまいます。**`predict_proba` という名前でも、"
            "出てくる値が確率として正しいとは限りません**。",
        ),
    ),
    "bold": Choice(
        title=Phrase("Hedge and Bold", "慎重さんと強気さん"),
        right="a",
        replies={
            "a": Phrase(
                "The two measures price a confident mistake very differently.",
                "自信たっぷりの間違いの重さが、2つの指標では大きく違います。",
            ),
            "b": Phrase(
                "What do Bold's five bad days add to the log loss?",
                "強気さんが外した5日で、対数損失はどれだけ増えるでしょうか。",
            ),
            "c": Phrase(
                "How much can one day add to the Brier score, at most?",
                "ブライアスコアの1日分は、最大でいくつでしょうか。",
            ),
            "d": Phrase(
                "Look at the table's last row. Which measure is harsher on that day?",
                "表の最後の行を見ましょう。その1日に厳しいのは、どちらの指標でしょうか。",
            ),
        },
        hints=[
            Phrase(
                "Add up 100 days for each. Hedge's day costs 0.3 ** 2, or -np.log(0.7). Bold's "
                "good days cost next to nothing.",
                "2人の100日分を合計してみましょう。慎重さんの1日分は 0.3 ** 2 と -np.log(0.7) "
                "です。強気さんが当てた日は、ほぼ0です。",
            )
        ],
        reveal=Phrase(
            "The Brier scores are 0.05 for Bold and 0.09 for Hedge. The log losses are 0.69 and "
            "0.36. One day can add at most 1 to the first, and has no limit in the second. Use "
            "the log loss where false certainty would be a disaster.",
            "ブライアスコアは強気さんが 0.05、慎重さんが 0.09 です。対数損失は強気さんが 0.69、"
            "慎重さんが 0.36 です。1日分の値は、ブライアスコアでは最大1ですが、"
            "対数損失には上限がありません。誤った断言が大事故につながる場面では、"
            "対数損失が向いています。",
        ),
    ),
    "desert": Value(
        title=Phrase("Exercise 1: the dry city", "練習問題1：雨の少ない都市"),
        right=0.08 * 0.92,
        hints=[
            Phrase(
                "Imagine 100 days. What is the miss on a rainy one, and on a dry one?",
                "100日分を考えましょう。雨の日と降らない日のずれは、それぞれいくつでしょうか。",
            ),
            Phrase(
                "Eight days have a miss of 0.92, and ninety-two have a small one.",
                "雨の8日間のずれは 0.92 で、残りの92日間のずれはわずかです。",
            ),
            Phrase(
                "Add 8 × 0.92² to 92 × (1 − 0.92)², and divide by 100.",
                "8 × 0.92² と 92 × (1 − 0.92)² を足して、100で割ります。",
            ),
        ],
        mistakes=[
            (
                0.08**2,
                Phrase(
                    "That is the score of a dry day. Count the rainy days too.",
                    "それは降らなかった日の値です。雨の日も数えましょう。",
                ),
            ),
            (
                0.08 * 0.92**2,
                Phrase(
                    "That counts only the rainy days. Each dry day adds a little too.",
                    "雨の日しか数えていません。降らなかった日の分も、少しずつ加わります。",
                ),
            ),
            (
                2 * 0.08 * 0.92,
                Phrase("Square each miss before you average.", "平均する前に、ずれを2乗します。"),
            ),
        ],
        reveal=Phrase(
            "Never looking at the sky beats the service. Always forecasting the prevalence p is "
            "perfectly calibrated, tells you nothing about any one day, and scores p(1 − p). For "
            "a rare event that is tiny, so this is the accuracy pitfall again.",
            "空を見ない予報士のほうが、予報会社よりよい成績です。正例の割合 p "
            "をいつも答える予報は完全に較正されていますが、その日のことは何も教えてくれません。"
            "ブライアスコアは p(1 − p) で、まれな出来事ならごく小さな値になります。"
            "正解率の落とし穴と同じ話です。",
        ),
    ),
    "slots": Value(
        title=Phrase("Exercise 2: missed appointments", "練習問題2：予約のすっぽかし"),
        right=42,
        hints=[
            Phrase(
                "What has a score of 0.4 meant in practice?",
                "0.4 というスコアは、実際には何%を意味していたでしょうか。",
            ),
            Phrase(
                "Last year's patients are one bin of a calibration diagram. Use what happened, "
                "not what was said.",
                "去年の患者は、較正曲線の1つのビンにあたります。スコアではなく、"
                "実際の割合を使いましょう。",
            ),
            Phrase(
                "The share that stayed away was 90 / 750. Take that share of 350.",
                "来なかった割合は 90 / 750 です。350人にこの割合をかけます。",
            ),
        ],
        mistakes=[
            (
                140,
                Phrase(
                    "That takes the score at its word. Last year's patients say otherwise.",
                    "スコアを額面どおりに受け取っています。去年の結果は、それと合いません。",
                ),
            ),
            (
                0.12,
                Phrase(
                    "That is the share. Give the number of patients.",
                    "それは割合です。人数を答えてください。",
                ),
            ),
        ],
        reveal=Phrase(
            "This model's 0.4 means 12%. A clinic that believed it would overbook for 140 empty "
            "slots, and find about a hundred extra people in its waiting room. You have just "
            "calibrated one bin by hand.",
            "このモデルの 0.4 は、実際には12%です。"
            "額面どおり140人が来ないと見込んで予約を入れると、待合室に100人ほどがあふれます。"
            "いま行った計算が、1つのビンの較正です。",
        ),
    ),
}
