"""Answers for 06_roc_and_pr_curves."""

import math

import numpy as np

from .. import datasets
from ..curves import Sweep, sweep
from ..labels import Array
from ..metrics import roc_auc_score
from ..text import Phrase
from . import slips
from .questions import Choice, Function, Question, Value
from .slips import arrays, matrix

EGGS = datasets.eggs()
EIGHT = [1, 1, 0, 1, 0, 1, 0, 0], [0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2]
PARCELS, PAYMENTS = matrix(30, 170, 0, 0), matrix(80, 998, 20, 48_902)


def _ranked(y_true: Array | list[int]) -> Sweep:
    """Examples that stand in order, from the highest score to the lowest."""
    return sweep(y_true, -np.arange(len(y_true)))


def _one_in(size: int) -> Sweep:
    data = datasets.simulated(negatives_per_positive=size - 1)
    return sweep(data.y_true, data.y_score)


def _auc(positives: Array, negatives: Array) -> float:
    truth = np.repeat([1, 0], [len(positives), len(negatives)])
    return roc_auc_score(truth, np.append(positives, negatives)) if len(truth) else math.nan


QUESTIONS: dict[str, Question] = {
    "warm_up": Value(
        title=Phrase("Warm-up: the parcels", "復習：荷物の検査"),
        right=PARCELS.f1,
        hints=[
            Phrase(
                "Start with the counts. If every parcel is flagged, how many are missed?",
                "まず個数を求めましょう。すべてを陽性と判定すると、見逃しは何個でしょうか。",
            ),
            Phrase(
                "All 30 damaged parcels are found, and every other parcel is a false alarm.",
                "破損した30個はすべて見つかり、残りはすべて誤検出になります。",
            ),
            Phrase(
                "TP is 30, FP is 170 and FN is 0. F1 is 2TP / (2TP + FP + FN).",
                "TP は30、FP は170、FN は0です。F1 は 2TP / (2TP + FP + FN) で求めます。",
            ),
        ],
        mistakes=[
            (
                (PARCELS.precision + 1) / 2,
                Phrase(
                    "That is the plain mean. F1 is the harmonic mean.",
                    "それはふつうの平均です。F1 は調和平均です。",
                ),
            ),
            (
                PARCELS.precision,
                Phrase(
                    "That is the precision. Combine it with the recall.",
                    "それは適合率です。再現率と組み合わせましょう。",
                ),
            ),
            (
                1,
                Phrase(
                    "That is the recall. Combine it with the precision.",
                    "それは再現率です。適合率と組み合わせましょう。",
                ),
            ),
            (PARCELS.f1 / 2, Phrase("The factor 2 is missing.", "2をかけ忘れています。")),
        ],
        reveal=Phrase(
            "Recall is 1 and precision is 0.15, so F1 is 60/230, about 0.26. The harmonic mean "
            "stays near the weaker of the two.",
            "再現率は1、適合率は 0.15 なので、F1 は 60/230 で約 0.26 です。調和平均は、"
            "低いほうの値に寄ります。",
        ),
    ),
    "raw_step": Choice(
        title=Phrase("Guess: a raw egg's step", "まず考える：生卵を通り過ぎると"),
        right="b",
        is_guess=True,
        replies={
            "a": Phrase(
                "Up means more recall, and flagging a raw egg finds no boiled one.",
                "上へ進むのは再現率が上がるときです。生卵を陽性と判定しても、"
                "見つかるゆで卵は増えません。",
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
        picture=lambda plots: plots.roc_curve(sweep(*EIGHT), threshold=0.7, areas=False),
        reveal=Phrase(
            "Start at the bottom left, where nothing is flagged, and read off the eggs: up, up, "
            "right (the star), up, right, up, right, right. A boiled egg is a step up, and a raw "
            "egg a step to the right. Had two such eggs shared a score, their step would be a "
            "slant.\nThe curve never goes down, because **precision is on neither axis**.",
            "何も陽性と判定しない左下から、卵を順にたどりましょう。上、上、右（星の位置）、上、"
            "右、上、右、右です。ゆで卵なら上へ、生卵なら右へ進みます。ゆで卵と生卵が同点なら、"
            "その部分は斜めの線になります。\n**どちらの軸にも適合率はない**ので、"
            "曲線が下がることはありません。",
        ),
    ),
    "pairs": Value(
        title=Phrase("Count the pairs", "ペアを数える"),
        right=13,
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
        hints=[
            Phrase(
                "Take each boiled egg in turn, and count the raw eggs with a lower score.",
                "ゆで卵を1個ずつ取り上げ、それよりスコアの低い生卵を数えましょう。",
            ),
            Phrase(
                "The boiled egg at 0.9 beats all four raw eggs. How many does the one at 0.6 beat?",
                "0.9 のゆで卵は、4個の生卵すべてに勝ちます。0.6 のゆで卵は何個に勝つでしょうか。",
            ),
            Phrase(
                "The eggs at 0.9 and 0.8 win 4 pairs each, and the one at 0.6 wins 3. Add the "
                "wins of the one at 0.4.",
                "0.9 と 0.8 の卵は4勝ずつ、0.6 の卵は3勝です。これに 0.4 の卵の勝ち数を足します。",
            ),
        ],
        picture=lambda plots: plots.pairs(*EIGHT),
        reveal=Phrase(
            "The boiled egg wins 13 of the 16 pairs, and 13/16 = 0.8125. Now compare the filled "
            "squares with the ROC curve: they are exactly the shape that lies under it. Each "
            "step to the right is one raw egg, and the curve's height there is the share of "
            "boiled eggs that beat it.",
            "16組のうち13組でゆで卵が勝ち、13/16 = 0.8125 です。色のついたマスを "
            "ROC曲線と見比べてください。曲線の下の部分とまったく同じ形です。"
            "右への1歩が生卵1個にあたり、そこでの曲線の高さが、"
            "その生卵に勝つゆで卵の割合だからです。",
        ),
    ),
    "auc_function": Function(
        title=Phrase("Write AUC", "AUC の関数"),
        right=_auc,
        inputs=[
            arrays(positives=[0.9, 0.4], negatives=[0.6, 0.3, 0.1]),
            arrays(positives=[0.8, 0.5, 0.5], negatives=[0.5, 0.2]),
            arrays(positives=[0.2], negatives=[0.7, 0.2, 0.3, 0.1]),
            arrays(positives=[0.6, 0.7], negatives=[]),
            arrays(positives=[], negatives=[0.4]),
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
                    "分母が違います。ペアの数は、足し算ではなくかけ算で求めます。",
                ),
            ),
        ],
        code="""
            points = []
            for p in positives:
                for n in negatives:
                    points.append(1 if p > n else 0.5 if p == n else 0)
            return np.mean(points) if points else np.nan
        """,
        hints=[
            Phrase(
                "Give each pair 1, 0.5 or 0, and divide the total by the number of pairs.",
                "ペアごとに 1、0.5、0 のいずれかの点をつけ、合計をペアの数で割りましょう。",
            ),
            Phrase(
                "Write “for p in positives:” and, inside it, “for n in negatives:”. The inner "
                "lines then run once for each pair.",
                "「for p in positives:」の中に「for n in negatives:」を書くと、"
                "その内側がペアごとに1回ずつ実行されます。",
            ),
            Phrase(
                "Set total = 0 before the loops. Inside them add 1 if p > n, and 0.5 if p == n. "
                "After them, divide by len(positives) * len(negatives), unless that is 0.",
                "ループの前で total = 0 とします。ループの中で、p > n なら1を、p == n なら 0.5 "
                "を足します。最後に len(positives) * len(negatives) で割ります（これが0のときは "
                "np.nan です）。",
            ),
        ],
        reveal=Phrase(
            "Your function only ever asks which of two scores is higher. So AUC depends on the "
            "**order** of the scores alone: halve them all, or add 10 to each, and it stays the "
            "same.",
            "この関数が調べているのは、2つのスコアのどちらが高いかだけです。つまり、AUC "
            "はスコアの**順序**だけで決まります。すべてのスコアを半分にしても、"
            "10を足しても変わりません。",
        ),
    ),
    "rare": Choice(
        title=Phrase("Guess: the 11th document", "まず考える：11位の文書"),
        right="c",
        is_guess=True,
        replies={
            "a": Phrase(
                "11th of 1,001 sounds good, but ten of the first eleven are false alarms.",
                "1,001件中の11位はよさそうに聞こえますが、上位11件のうち10件は誤検出です。",
            ),
            "b": Phrase(
                "Ten wrong documents come first, but AUC also counts all those that come after.",
                "外れが10件先に並びますが、AUC は、後ろに並ぶ文書もすべて数えます。",
            ),
            "c": Phrase(
                "It outranks nearly everything, yet ten wrong ones come first.",
                "ほとんどの文書より上位ですが、その前に外れが10件並んでいます。",
            ),
            "d": Phrase(
                "They do disagree, but it is AUC that gives credit for each document outranked.",
                "2つが食い違うのは確かです。ただし、追い抜いた文書の数を評価するのは AUC "
                "のほうです。",
            ),
        },
        picture=lambda plots: plots.pr_curve(_ranked(np.arange(1, 1002) == 11)),
        reveal=Phrase(
            "Your document beats 990 of the 1,000 others, so AUC is 0.99. But you must read 11 "
            "to find it, so AP is 1/11, about 0.09: the PR curve lies near the floor. Both are "
            "true. Ten false alarms are nothing beside 1,000 negatives, and a lot beside one "
            "positive.",
            "目的の文書は、ほかの1,000件のうち990件より上位なので、AUC は 0.99 です。しかし、"
            "たどり着くまでに11件読むので、AP は 1/11、約 0.09 です。"
            "PR曲線は図の下端に張りついています。どちらの数字も正しいのです。10件の誤検出は、"
            "1,000件の負例から見ればわずかですが、1件の正例から見れば大量です。",
        ),
    ),
    "prevalence": Choice(
        title=Phrase("Guess: more raw eggs", "まず考える：生卵を増やすと"),
        right="b",
        is_guess=True,
        replies={
            "a": Phrase(
                "There are more false alarms, but the false positive rate divides them by more "
                "negatives.",
                "誤検出は増えますが、偽陽性率の分母である負例の数も、同じだけ増えます。",
            ),
            "b": Phrase(
                "Each ROC axis is a rate within one class. Precision mixes the two classes.",
                "ROC曲線の軸は、どちらも1つのクラスの中での割合です。適合率には、"
                "両方のクラスが入ります。",
            ),
            "c": Phrase(
                "The ROC curve divides false alarms by the negatives, which grow with them. "
                "Precision does not.",
                "ROC曲線では、誤検出を、いっしょに増える負例の数で割ります。"
                "適合率はそうではありません。",
            ),
            "d": Phrase(
                "The model is no worse, but each true alarm now comes with far more false ones.",
                "モデルの性能は同じでも、正しい検出1件あたりの誤検出は大きく増えます。",
            ),
        },
        picture=lambda plots: plots.pr_curve({f"1/{size}": _one_in(size) for size in (2, 10, 100)}),
        reveal=Phrase(
            "These are the PR curves of one model, at three prevalences. Its ROC curve is the "
            "same in all three. At any threshold, ten times the negatives give ten times the "
            "false alarms: the same rate, and a far lower precision. **When positives are rare, "
            "look at the PR curve as well.**",
            "図は、同じモデルの PR曲線を、正例の割合を3通りに変えて描いたものです。ROC曲線は、"
            "3つともまったく同じです。どのしきい値でも、負例が10倍なら誤検出も10倍になるので、"
            "偽陽性率は変わらず、適合率だけが大きく下がります。**正例がまれなときは、"
            "PR曲線も見ましょう**。",
        ),
    ),
    "lengths": Choice(
        title=Phrase("Exercise 1: one too many", "練習問題1：1つ多い配列"),
        right="a",
        replies={
            "a": Phrase(
                "Dropping the first value moves every other one a place to the left.",
                "先頭の値を捨てると、残りの値がすべて1つずつ左へずれます。",
            ),
            "b": Phrase(
                "The values do shift. Which way do scikit-learn's thresholds run here?",
                "値がずれるのは確かです。この関数のしきい値は、どちら向きに並んでいるでしょうか。",
            ),
            "c": Phrase(
                "The lengths now match, but was it the first value that had no threshold?",
                "長さはそろいました。しかし、対応するしきい値がなかったのは、先頭の値でしょうか。",
            ),
        },
        hints=[
            Phrase(
                "Try it on the eight eggs. The threshold 0.2 flags them all, so its precision is "
                "4/8. Which threshold does the first value of precision[1:] belong to?",
                "8個の卵で試しましょう。しきい値 0.2 ではすべてが陽性になるので、適合率は 4/8 "
                "です。precision[1:] の先頭の値は、どのしきい値のものでしょうか。",
            ),
        ],
        reveal=Phrase(
            "The extra value is the last, so the right slice is `precision[:-1]`. With "
            "`precision[1:]` there is no error, and each threshold is credited with the "
            "precision of the next one up. That usually flatters it.",
            "余分な値は末尾にあるので、正しくは `precision[:-1]` です。`precision[1:]` "
            "でもエラーは出ませんが、各しきい値に、1つ上のしきい値の適合率が対応してしまいます。"
            "たいていは、実際よりよく見えます。",
        ),
    ),
    "eggs_auc": Value(
        title=Phrase("Exercise 2: the low AUC", "練習問題2：低すぎる AUC"),
        right=roc_auc_score(EGGS.y_true, EGGS.y_score),
        mistakes=[
            (
                matrix(30, 5, 15, 50).balanced_accuracy,
                Phrase(
                    "That still uses the 0/1 predictions, which have lost the ranking.",
                    "まだ0と1の予測を使っています。予測には順位の情報がありません。",
                ),
            )
        ],
        hints=[
            Phrase(
                "AUC is about ranking the eggs. Look at what was passed: can it rank them?",
                "AUC は順位づけの成績です。渡している配列で、卵に順位をつけられるでしょうか。",
            ),
            Phrase(
                "Print eggs.y_pred. With only 0s and 1s, many pairs are ties. Then print eggs, "
                "to see what else it holds.",
                "eggs.y_pred を表示してみましょう。0と1だけでは、多くのペアが同点になります。"
                "次に eggs を表示して、ほかに何が入っているかを見てください。",
            ),
            Phrase(
                "Keep the truth as the first argument. As the second, pass how firm each egg "
                "felt: eggs.y_score.",
                "1つ目の引数は正解のままにして、2つ目に、卵の手ざわりのスコア eggs.y_score "
                "を渡します。",
            ),
        ],
        picture=lambda plots: plots.roc_curve(
            {
                "y_score": sweep(EGGS.y_true, EGGS.y_score),
                "y_pred": sweep(EGGS.y_true, EGGS.y_pred - 0.5),
            }
        ),
        reveal=Phrase(
            "Predictions of 0 and 1 have lost the ranking. Their “curve” has one corner, and its "
            "area is just the balanced accuracy. With a real model, pass `predict_proba(X)[:, "
            "1]`, not `predict(X)`. prfkit warns you when scores are all 0 or 1.",
            "0と1の予測には、順位の情報が残っていません。曲線は角が1つだけの折れ線になり、"
            "その面積は均衡正解率と同じです。実際のモデルでは、`predict(X)` ではなく "
            "`predict_proba(X)[:, 1]` を渡します。prfkit は、"
            "スコアが0と1だけのときに警告を出します。",
        ),
    ),
    "average_precision": Value(
        title=Phrase("Exercise 3: five photos", "練習問題3：5枚の写真"),
        right=0.75,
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
        hints=[
            Phrase(
                "Go down the list, and stop at each positive: here, a cat.",
                "上から順に見ていき、正例（ここでは猫）が出るたびに立ち止まりましょう。",
            ),
            Phrase(
                "At each cat, what share of the photos so far are cats? AP is the mean of those "
                "shares.",
                "猫が出た時点で、そこまでの写真のうち猫の割合はいくつでしょうか。その平均が AP "
                "です。",
            ),
            Phrase(
                "At the first photo you have 1 cat in 1, and at the fourth 2 cats in 4. Take the "
                "mean of the two.",
                "1枚目では1枚中1枚、4枚目では4枚中2枚が猫です。この2つの割合を平均します。",
            ),
        ],
        picture=lambda plots: plots.pr_curve(_ranked([1, 0, 0, 1, 0])),
        reveal=Phrase(
            "The cats are found first and fourth, where the precision is 1/1 and 2/4. Each is a "
            "step of half the width, so the area is their mean, 0.75. The last dog costs "
            "nothing: it comes after every cat.",
            "猫が見つかるのは1枚目と4枚目で、その時点の適合率は 1/1 と 2/4 です。"
            "階段の幅は半分ずつなので、面積は2つの平均の 0.75 です。最後の犬は、"
            "すべての猫より後ろにあるので影響しません。",
        ),
    ),
    "payments": Value(
        title=Phrase("Exercise 4: the blocked payments", "練習問題4：止められた支払い"),
        right=PAYMENTS.precision,
        hints=[
            Phrase(
                "The question starts from a blocked payment, which no ROC curve does. Turn the "
                "two rates into counts.",
                "この問いの対象は「止められた支払い」で、ROC曲線からは直接読めません。"
                "2つの割合を件数に直しましょう。",
            ),
            Phrase(
                "The recall is a share of the 100 frauds. The false positive rate is a share of "
                "the 49,900 honest payments.",
                "再現率は不正な100件に対する割合、偽陽性率は正常な49,900件に対する割合です。",
            ),
            Phrase(
                "0.8 × 100 frauds are blocked, and so are 0.02 × 49,900 honest payments. Divide "
                "the first count by the two together.",
                "止められるのは、不正な 0.8 × 100 件と、正常な 0.02 × 49,900 件です。前者を、"
                "2つの合計で割ります。",
            ),
        ],
        mistakes=[
            (
                0.8,
                Phrase(
                    "That is the recall: of the frauds, the share that is blocked.",
                    "それは再現率で、不正のうち止められる割合です。",
                ),
            ),
            (
                0.98,
                Phrase(
                    "That is the specificity. The false positive rate is a share of the honest "
                    "payments, not of the alarms.",
                    "それは特異度です。偽陽性率は、止めた件数ではなく、"
                    "正常な支払いに対する割合です。",
                ),
            ),
            (
                1 - PAYMENTS.precision,
                Phrase(
                    "That is the share of blocked payments that are honest.",
                    "それは、止められた支払いのうち正常なものの割合です。",
                ),
            ),
            (
                80 / 998,
                Phrase(
                    "You divided by the false alarms alone. The frauds that were caught are "
                    "blocked too.",
                    "誤検出の数だけで割っています。見つかった不正も、止められた支払いに入ります。",
                ),
            ),
            (80 / 80 + 998, slips.BRACKETS),
        ],
        picture=lambda plots: plots.matrix(PAYMENTS, "tp-first", highlight="precision"),
        reveal=Phrase(
            "The manager asked for the precision: 80 frauds among 1,078 blocked payments, about "
            "7%. A point near the ROC curve's best corner can still mean a dozen honest "
            "customers stopped for each fraud.",
            "尋ねられているのは適合率です。止められた1,078件のうち不正は80件で、約7%です。"
            "ROC曲線では理想に近い点でも、不正1件につき、正常な支払いを12件ほど止めてしまいます。",
        ),
    ),
}

RETIRED = {"hard_labels": QUESTIONS["eggs_auc"]}  # that id gave the bug away
