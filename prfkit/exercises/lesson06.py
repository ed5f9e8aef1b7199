"""Answers for 06_roc_and_pr_curves."""

import math

import numpy as np

from .. import datasets
from ..labels import Array
from ..metrics import roc_auc_score
from ..text import Phrase
from .questions import Choice, Function, Question, Value
from .slips import arrays, matrix

EGGS = datasets.eggs()


def _auc(positives: Array, negatives: Array) -> float:
    truth = np.repeat([1, 0], [len(positives), len(negatives)])
    return roc_auc_score(truth, np.append(positives, negatives)) if len(truth) else math.nan


QUESTIONS: dict[str, Question] = {
    "raw_step": Choice(
        right="b",
        replies={
            "a": Phrase(
                "Up means more recall. Does flagging a raw egg find a boiled one?",
                "上へ進むのは再現率が上がるときです。生卵を陽性と判定して、"
                "見つかるゆで卵は増えるでしょうか。",
            ),
            "b": Phrase(
                "One more false alarm, and no change in recall.",
                "誤検出が1つ増え、再現率は変わりません。",
            ),
            "c": Phrase(
                "Precision would go down, but it is on neither axis.",
                "適合率なら下がりますが、適合率はどちらの軸にもありません。",
            ),
        },
    ),
    "pairs": Value(
        right=13,
        hints=[
            Phrase(
                "Take each boiled egg in turn, and count the raw eggs to its right.",
                "ゆで卵を1個ずつ取り上げ、それより右にある生卵を数えましょう。",
            )
        ],
        mistakes=[
            (
                3,
                Phrase(
                    "Those are the pairs in which the raw egg scores higher.",
                    "それは、生卵のスコアのほうが高いペアの数です。",
                ),
            ),
            (
                13 / 16,
                Phrase(
                    "That is the share of the pairs. Give their number.",
                    "それはペアの割合です。ペアの数を答えてください。",
                ),
            ),
        ],
    ),
    "auc_function": Function(
        right=_auc,
        inputs=[
            arrays(positives=[0.9, 0.4], negatives=[0.6, 0.3, 0.1]),
            arrays(positives=[0.8, 0.5, 0.5], negatives=[0.5, 0.2]),
            arrays(positives=[0.2], negatives=[0.7, 0.2, 0.3, 0.1]),
            arrays(positives=[0.6, 0.7], negatives=[]),
            arrays(positives=[], negatives=[0.4]),
        ],
        hints=[
            Phrase(
                "Give each pair 1, 0.5 or 0, and divide the total by the number of pairs.",
                "ペアごとに 1、0.5、0 のいずれかの点をつけ、合計をペアの数で割りましょう。",
            )
        ],
        mistakes=[
            (
                lambda p, n: (p[:, None] > n).mean(),
                Phrase("A tie counts half, not nothing.", "同点は0ではなく、0.5 と数えます。"),
            ),
            (
                lambda p, n: (p[:, None] >= n).mean(),
                Phrase(
                    "A tie counts half, not as a whole win.", "同点は1ではなく、0.5 と数えます。"
                ),
            ),
            (
                lambda p, n: _auc(n, p),
                Phrase(
                    "The comparison is the wrong way round: high scores are the positive ones.",
                    "比較の向きが逆です。スコアが高いほうが陽性です。",
                ),
            ),
            (
                lambda p, n: _auc(p, n) * len(p) * len(n) / (len(p) + len(n)),
                Phrase(
                    "The denominator is wrong: the number of pairs is a product, not a sum.",
                    "分母が違います。ペアの数は、足し算ではなく掛け算で求めます。",
                ),
            ),
        ],
    ),
    "rare": Choice(
        right="c",
        replies={
            "a": Phrase(
                "What is the precision at the moment when your document is found?",
                "目的の文書が見つかった時点で、適合率はいくつでしょうか。",
            ),
            "b": Phrase(
                "How many of the 1,000 other documents does yours outrank?",
                "目的の文書は、ほかの1,000件のうち何件より上位でしょうか。",
            ),
            "c": Phrase(
                "It outranks nearly everything, yet ten wrong ones come first.",
                "ほとんどの文書より上位ですが、その前に外れが10件並んでいます。",
            ),
        },
    ),
    "prevalence": Choice(
        right="b",
        replies={
            "a": Phrase(
                "Move only the prevalence slider, and watch the AUC.",
                "「正例の割合」のスライダーだけを動かして、AUC を見てください。",
            ),
            "b": Phrase(
                "Each ROC axis is a rate within one class. Precision mixes the two classes.",
                "ROC曲線の軸は、どちらも1つのクラスの中での割合です。適合率には、"
                "両方のクラスが入ります。",
            ),
            "c": Phrase(
                "Move only the prevalence slider, and watch the AP.",
                "「正例の割合」のスライダーだけを動かして、AP を見てください。",
            ),
        },
    ),
    "average_precision": Value(
        right=0.75,
        hints=[
            Phrase(
                "Work out the precision at each of the two positives, then take the mean.",
                "2つの正例それぞれの位置で適合率を求め、平均しましょう。",
            )
        ],
        mistakes=[
            (
                4 / 6,
                Phrase("That is the AUC, which counts pairs.", "それは、ペアを数える AUC です。"),
            ),
            (
                (1 + 1 / 2 + 1 / 3 + 2 / 4 + 2 / 5) / 5,
                Phrase(
                    "You averaged over all five. Use only the places where a positive is found.",
                    "5か所すべてで平均しています。正例が見つかった位置だけを使いましょう。",
                ),
            ),
            (
                1.5,
                Phrase(
                    "That is the sum of the two. Divide it by 2.",
                    "それは2つの合計です。2で割りましょう。",
                ),
            ),
        ],
    ),
    "hard_labels": Value(
        right=roc_auc_score(EGGS.y_true, EGGS.y_score),
        hints=[
            Phrase(
                "AUC is about ranking the eggs. Which field can rank them?",
                "AUC は順位づけの成績です。eggs に入っている3つの配列のうち、"
                "卵に順位をつけられるのはどれでしょうか。",
            )
        ],
        mistakes=[
            (
                matrix(30, 5, 15, 50).balanced_accuracy,
                Phrase(
                    "That still uses the 0/1 predictions, which have lost the ranking.",
                    "まだ0と1の予測を使っています。予測には順位の情報がありません。",
                ),
            )
        ],
    ),
}
