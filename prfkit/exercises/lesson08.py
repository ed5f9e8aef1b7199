"""Answers for 08_your_own_data, on the sample file."""

import numpy as np

from ..text import Phrase
from .questions import Choice, Function, Question, Value
from .slips import arrays, matrix

AT_HALF, AT_CHEAPEST = matrix(13, 5, 11, 171), matrix(22, 44, 2, 132)
BEFORE, AFTER = (cm.cost(fp_cost=1, fn_cost=10) for cm in (AT_HALF, AT_CHEAPEST))
OTHER_CLASS = Phrase(
    "That metric is about the positive class, and now the other class is positive.",
    "その指標は陽性のクラスについての成績です。陽性が入れ替われば、値も変わります。",
)
ONE_COST = Phrase(
    "That is the cost at one threshold. Subtract the new cost from the old.",
    "それは片方のしきい値での総コストです。変更前から変更後を引きましょう。",
)

QUESTIONS: dict[str, Question] = {
    "wrong_label": Choice(
        right="c",
        replies={
            "a": OTHER_CLASS,
            "b": Phrase(
                "Recall would now be the share of good parts that were passed.",
                "再現率は、良品を良品と判定した割合に変わってしまいます。",
            ),
            "c": Phrase(
                "A right call is right whichever class is called positive.",
                "どちらを陽性と呼んでも、当たった判定は当たったままです。",
            ),
        },
    ),
    "baseline": Value(
        right=AT_HALF.always_negative().accuracy,
        hints=[
            Phrase(
                "Passing everything is right for every part that is actually ok.",
                "すべてを通すと、実際の良品については判定がすべて当たります。",
            )
        ],
        mistakes=[
            (
                AT_HALF.prevalence,
                Phrase(
                    "That is the error rate. Accuracy counts the right calls.",
                    "それは誤答率です。正解率は、当たった判定の割合です。",
                ),
            ),
            (
                171 / 200,
                Phrase(
                    "The good parts that the camera flagged would be passed too.",
                    "カメラが不良品と判定した良品も、通すことになります。",
                ),
            ),
            (
                182 / 200,
                Phrase(
                    "You counted the parts predicted ok. Count those that actually are.",
                    "良品と予測された部品を数えています。実際の良品を数えましょう。",
                ),
            ),
        ],
    ),
    "pool_or_average": Choice(
        right="a",
        replies={
            "a": Phrase(
                "The first fold's perfect score rests on a single flag.",
                "最初のフォールドの満点は、たった1件の判定によるものです。",
            ),
            "b": Phrase(
                "How many flags stand behind the first fold's perfect score?",
                "最初のフォールドの満点は、何件の陽性判定にもとづいているでしょうか。",
            ),
            "c": Phrase(
                "They would be if every fold flagged equally many. Do these?",
                "陽性の判定の数がどのフォールドでも同じなら、等しくなります。"
                "この例ではどうでしょうか。",
            ),
        },
    ),
    "pooled_recall": Function(
        right=lambda tps, fns: matrix(tps.sum(), 0, fns.sum()).recall,
        inputs=[
            arrays(tps=[1, 6, 2], fns=[0, 9, 5]),
            arrays(tps=[8, 1], fns=[2, 3]),
            arrays(tps=[3, 0], fns=[1, 0]),
            arrays(tps=[0, 0], fns=[2, 1]),
            arrays(tps=[0, 0], fns=[0, 0]),
        ],
        hints=[
            Phrase(
                "Add up each array first, then divide once.",
                "先にそれぞれの配列を合計してから、1回だけ割りましょう。",
            )
        ],
        mistakes=[
            (
                lambda tps, fns: np.mean(tps / (tps + fns)),
                Phrase(
                    "That averages the folds' recalls. Add up the counts first.",
                    "フォールドごとの再現率を平均しています。先に個数を合算しましょう。",
                ),
            )
        ],
    ),
    "saving": Value(
        right=BEFORE - AFTER,
        hints=[
            Phrase(
                "Work out FP + 10 × FN at each of the two thresholds, then subtract.",
                "2つのしきい値それぞれで FP + 10 × FN を求め、差をとりましょう。",
            )
        ],
        mistakes=[
            (BEFORE, ONE_COST),
            (AFTER, ONE_COST),
            (
                AFTER - BEFORE,
                Phrase(
                    "The sign is reversed. Subtract the new cost from the old.",
                    "符号が逆です。変更前から変更後を引きましょう。",
                ),
            ),
            (
                90,
                Phrase(
                    "That is the saving on misses alone. The extra false alarms cost something.",
                    "それは見逃しが減った分だけです。増えた誤検出にもコストがかかります。",
                ),
            ),
        ],
    ),
    "narrower": Choice(
        right="b",
        replies={
            "a": Phrase(
                "Good parts are negatives. Do they appear in recall's formula?",
                "良品は負例です。負例は再現率の式に出てくるでしょうか。",
            ),
            "b": Phrase(
                "Recall's denominator is the actual positives, so only they narrow it.",
                "再現率の分母は実際の陽性の数なので、区間を狭くできるのは正例だけです。",
            ),
            "c": Phrase(
                "The interval would look narrower, but copies tell you nothing new.",
                "見かけの区間は狭くなりますが、コピーからは新しい情報が得られません。",
            ),
        },
    ),
}
