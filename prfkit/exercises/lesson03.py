"""Answers for 03_accuracy_pitfall."""

from ..text import Phrase
from . import slips
from .questions import Choice, Function, Question, Value
from .slips import COUNTS, matrix, metric

SCREENING = matrix(160, 490, 40, 9310)

QUESTIONS: dict[str, Question] = {
    "always_negative": Choice(
        right="c",
        replies={
            "a": Phrase(
                "It finds nobody, but accuracy also counts the well people it gets right.",
                "病気の人は見つけられませんが、正解率には、健康な人を正しく判定した分も入ります。",
            ),
            "b": Phrase(
                "That would be a coin toss. For how many of the million is “negative” wrong?",
                "それはコイン投げの場合です。100万人のうち、「陰性」が外れるのは何人でしょうか。",
            ),
            "c": Phrase(
                "Nearly everyone is well, so “negative” is nearly always right.",
                "ほぼ全員が健康なので、「陰性」はほぼ必ず当たります。",
            ),
        },
    ),
    "always_positive": Choice(
        right="b",
        replies={
            "a": Phrase(
                "Nearly, but everyone is flagged, and that includes the ill person.",
                "惜しいです。全員を陽性と判定するので、その中には病気の人も含まれます。",
            ),
            "b": Phrase(
                "A million people are flagged, and one of them is ill.",
                "100万人を陽性と判定し、そのうち1人が病気です。",
            ),
            "c": Phrase(
                "It is undefined only when nobody is flagged. This card flags everyone.",
                "未定義になるのは、陽性の判定が1つもないときだけです。"
                "このカードは全員を陽性と判定します。",
            ),
        },
    ),
    "all_boiled": Value(
        right=0.45,
        hints=[
            Phrase(
                "All 100 eggs are called boiled. How many of them really are?",
                "100個すべてをゆで卵と予想します。そのうち、本当にゆで卵なのは何個でしょうか。",
            )
        ],
        mistakes=[
            (1, slips.ONLY_RECALL),
            (
                0,
                Phrase(
                    "It is not 0: the boiled eggs are flagged too, and those calls are right.",
                    "0にはなりません。ゆで卵にも「ゆで卵」と言うので、その分は当たります。",
                ),
            ),
            (
                0.55,
                Phrase(
                    "That is the share of “boiled” calls that were wrong, not right.",
                    "それは「ゆで卵」という予想が外れた割合です。当たった割合を求めましょう。",
                ),
            ),
            (
                45 / 55,
                Phrase(
                    "You divided TP by FP. The denominator is TP + FP.",
                    "TP を FP で割っています。分母は TP + FP です。",
                ),
            ),
        ],
    ),
    "good_test": Choice(
        right="c",
        replies={
            "a": Phrase(
                "That is the chance of a positive if you are ill: the reverse question.",
                "それは「病気の人が陽性になる確率」です。問われているのは、その逆です。",
            ),
            "b": Phrase(
                "Count them: how many of the 990 well people are also told “positive”?",
                "数えてみましょう。健康な990人のうち、「陽性」と言われるのは何人でしょうか。",
            ),
            "c": Phrase(
                "The well so outnumber the ill that most alarms are false.",
                "健康な人のほうが圧倒的に多いので、陽性の判定の大半は誤検出です。",
            ),
        },
    ),
    "balanced_function": Function(
        right=metric("balanced_accuracy"),
        inputs=COUNTS,
        hints=[
            Phrase(
                "Work out recall and specificity separately, then take their mean.",
                "再現率と特異度を別々に求めてから、平均しましょう。",
            )
        ],
        mistakes=[
            (metric("accuracy"), slips.ACCURACY),
            (lambda tp, fp, fn, tn: matrix(tp, fn, fp, tn).balanced_accuracy, slips.SWAPPED),
            (
                lambda tp, fp, fn, tn: tp / (tp + fn) + tn / (tn + fp),
                Phrase(
                    "That is the sum of the two. Divide it by 2.",
                    "それは2つの合計です。2で割りましょう。",
                ),
            ),
            (
                lambda tp, fp, fn, tn: tp / (tp + fn) + tn / (tn + fp) / 2,
                Phrase(
                    "Only the specificity was halved. Put brackets round the sum.",
                    "特異度だけを2で割っています。足し算をかっこで囲みましょう。",
                ),
            ),
        ],
    ),
    "half_false": Value(
        right=10,
        hints=[
            Phrase(
                "Move the slider until TP and FP are equal, and read n beside it.",
                "TP と FP が等しくなるまでスライダーを動かし、横に表示される n "
                "を読み取りましょう。",
            )
        ],
        mistakes=[
            (
                2,
                Phrase(
                    "There half of the people are ill. Look for where the precision is 0.5.",
                    "それは、病気の人が全体の半分を占める位置です。適合率が 0.5 "
                    "になる位置を探しましょう。",
                ),
            ),
            (
                0.1,
                Phrase(
                    "That is the prevalence as a fraction. Give the n of “1 in n”.",
                    "それは有病率そのものです。「1/n」の n を答えてください。",
                ),
            ),
        ],
    ),
    "fraud_baseline": Value(
        right=0.997,
        hints=[
            Phrase(
                "Flagging nothing is right for every honest payment. How many are there?",
                "1件も不正と判定しなければ、正常な決済については判定がすべて当たります。"
                "正常な決済は何件でしょうか。",
            )
        ],
        mistakes=[
            (
                0.003,
                Phrase(
                    "That is the error rate. Accuracy counts the right calls.",
                    "それは誤答率です。正解率は、当たった判定の割合です。",
                ),
            ),
            (
                0,
                Phrase(
                    "That is the recall. Accuracy also counts the true negatives.",
                    "それは再現率です。正解率には真陰性も入ります。",
                ),
            ),
            (
                0.995,
                Phrase(
                    "That is the vendor's figure. Work out the one for doing nothing.",
                    "それは業者の数字です。何もしない場合の値を求めましょう。",
                ),
            ),
        ],
    ),
    "screening": Value(
        right=SCREENING.precision,
        hints=[
            Phrase(
                "TP is 80% of the ill. FP is the 5% of the well who are not cleared.",
                "TP は病気の人の80%です。FP は健康な人の5%です。",
            )
        ],
        mistakes=[
            (SCREENING.recall, slips.ONLY_RECALL),
            (SCREENING.accuracy, slips.ACCURACY),
            (
                160 / 660,
                Phrase(
                    "You took 5% of everybody. Only the well can be false positives.",
                    "全員の5%を計算しています。偽陽性になりうるのは、健康な人だけです。",
                ),
            ),
            (
                160 / 490,
                Phrase(
                    "You divided TP by FP. The denominator is TP + FP.",
                    "TP を FP で割っています。分母は TP + FP です。",
                ),
            ),
        ],
    ),
}
