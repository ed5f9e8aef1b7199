"""Answers for 11_many_classes."""

from typing import Any

import numpy as np

from ..labels import Array
from ..multiclass import MulticlassMatrix
from ..text import Phrase
from . import slips
from .questions import Choice, Function, Question, Value
from .slips import matrix

EGGS = MulticlassMatrix([[90, 5, 5], [10, 30, 0], [6, 2, 2]], ["raw", "soft", "hard"])
SOFT, YES_NO = EGGS["soft"], matrix(17, 14, 8, 61)


def _each(counts: Array, metric: str = "precision") -> Any:
    folded = MulticlassMatrix(counts, list(range(len(counts)))).by_class()
    return [getattr(cm, metric) for cm in folded.values()]


QUESTIONS: dict[str, Question] = {
    "warm_up": Value(
        title=Phrase("Warm-up: read the array", "復習：配列を読む"),
        right=YES_NO.precision,
        hints=[
            Phrase(
                "Label the four boxes first. The rows are the truth, and “no” comes first.",
                "まず4つのマスに名前をつけましょう。行が正解で、「いいえ」が先です。",
            ),
            Phrase(
                "The right-hand column holds the times that it said yes.",
                "「はい」と答えた回数は、右の列に入っています。",
            ),
            Phrase(
                "It said yes wrongly 14 times and rightly 17 times. Divide the right ones by both.",
                "「はい」のうち、外れが14回、当たりが17回です。当たりを、その合計で割ります。",
            ),
        ],
        mistakes=[
            (YES_NO.recall, slips.ONLY_RECALL),
            (YES_NO.accuracy, slips.ACCURACY),
            *(
                (
                    x,
                    Phrase(
                        "You read the top left as TP. In scikit-learn's layout it is TN.",
                        "左上を TP と読んでいます。scikit-learn の並べ方では、左上は TN です。",
                    ),
                )
                for x in (61 / 75, 61 / 69)
            ),
        ],
        reveal=Phrase(
            "That is the precision, from the column of the yeses. Keep hold of this: **a column "
            "is what was said, and a row what was true**.",
            "「はい」の列から求める適合率です。**列が予測、行が正解**という並べ方は、"
            "このレッスンでも使います。",
        ),
    ),
    "noodles": Value(
        title=Phrase("The noodle shop", "ラーメン店"),
        right=[SOFT.fp, SOFT.fn, SOFT.tn],
        names=["FP", "FN", "TN"],
        hints=[
            Phrase(
                "For each of the nine boxes, ask: was it soft, and was it called soft?",
                "9つのマスそれぞれについて、「実際に半熟か」「半熟と予想したか」を考えましょう。",
            ),
            Phrase(
                "The false positives are the rest of the soft column, and the false negatives "
                "the rest of the soft row.",
                "偽陽性は半熟の列の残り、偽陰性は半熟の行の残りです。",
            ),
            Phrase(
                "Add the boxes above and below the middle for FP, those beside it for FN, and "
                "the four corners for TN.",
                "中央の上下を足すと FP、左右を足すと FN、四隅を足すと TN です。",
            ),
        ],
        mistakes=[
            ([10, 7, 103], slips.SWAPPED),
            (
                [7, 10, 92],
                Phrase(
                    "A raw egg called hard is still a true negative for the shop: it was not "
                    "soft, and was not called soft.",
                    "生卵を固ゆでと予想した場合も、この店にとっては真陰性です。半熟ではなく、"
                    "半熟とも言われていません。",
                ),
            ),
        ],
        picture=lambda plots: plots.matrix(SOFT),
        reveal=Phrase(
            "Nine boxes have folded into four, and lesson 02 applies. This is called **one "
            "against the rest**. Mixing up raw and hard is no mistake to the shop, so those eggs "
            "are true negatives.",
            "9つのマスが4つにまとまり、レッスン02と同じ形になりました。"
            "この見方を**一対他**（one-vs-rest）といいます。生卵と固ゆでの取り違えは、"
            "この店にとっては間違いではないので、真陰性に入ります。",
        ),
    ),
    "each_class": Function(
        title=Phrase("Write every class's precision", "クラスごとの適合率の関数"),
        right=_each,
        inputs=[
            {"counts": np.array(rows)}
            for rows in (
                [[8, 1, 3], [2, 5, 1], [0, 4, 6]],
                [[7, 2], [5, 3]],
                [[4, 1, 0], [2, 6, 0], [1, 3, 0]],
            )
        ],
        code="return np.diag(counts) / counts.sum(axis=0)",
        hints=[
            Phrase(
                "A class's true positives are on the diagonal. Where is everything that was "
                "called that class?",
                "各クラスの真陽性は対角線上にあります。そのクラスと予想されたものは、"
                "どこに並んでいるでしょうか。",
            ),
            Phrase(
                "Precision divides by the column totals. See in the code above which axis gives "
                "those.",
                "適合率は、列の合計で割ります。どちらの axis が列の合計になるか、"
                "上のコードで確かめましょう。",
            ),
            Phrase(
                "counts.sum(axis=0) adds down the columns. Divide the diagonal by it.",
                "counts.sum(axis=0) が列の合計です。対角線の値をこれで割ります。",
            ),
        ],
        mistakes=[
            (
                lambda counts: _each(counts, "recall"),
                Phrase(
                    "Those are the recalls: you divided by the row totals.",
                    "それは再現率です。行の合計で割っています。",
                ),
            ),
            (lambda counts: np.diag(counts) / counts.sum(), slips.WHOLE_DENOMINATOR),
        ],
        reveal=Phrase(
            "With `axis=1` the same line gives the recalls. A class that is never predicted has "
            "an empty column, so its precision is undefined.",
            "同じ式で `axis=1` にすると、再現率になります。"
            "一度も予測されなかったクラスは列が空なので、適合率は未定義です。",
        ),
    ),
    "teacher": Value(
        title=Phrase("The cookery teacher", "料理の先生"),
        right=EGGS.average("recall", "macro"),
        hints=[
            Phrase(
                "Answer it for one kind first: given a hard-boiled egg, how often is the call "
                "right?",
                "まず1種類について考えましょう。固ゆで卵を渡したとき、"
                "言い当てられる確率はいくつですか。",
            ),
            Phrase(
                "Each kind's chance is its recall, from its row. The three count equally.",
                "種類ごとの確率は、各行から求まる再現率です。3種類を同じ重みで扱います。",
            ),
            Phrase(
                "Take the plain mean of 90/100, 30/40 and 2/10.",
                "90/100、30/40、2/10 をそのまま平均します。",
            ),
        ],
        mistakes=[
            (
                EGGS.accuracy,
                Phrase(
                    "That is the accuracy. It picks an egg at random, so it mostly picks raw ones.",
                    "それは正解率です。卵を無作為に選ぶことになるので、"
                    "ほとんど生卵になってしまいます。",
                ),
            ),
            (
                EGGS.average("precision", "macro"),
                Phrase(
                    "You divided by the columns. She starts from what the egg really is.",
                    "列の合計で割っています。先生の質問の出発点は、卵の実際の種類です。",
                ),
            ),
        ],
        picture=lambda plots: plots.averages(EGGS, "recall"),
        reveal=Phrase(
            "The recalls are 0.9, 0.75 and 0.2. Their plain mean is the **macro** average, and "
            "it lies far below the accuracy of 0.813. The ten hard-boiled eggs have a third of "
            "the vote here, and a fifteenth in the accuracy.",
            "再現率は 0.9、0.75、0.2 です。これをそのまま平均した**マクロ平均**は、正解率の "
            "0.813 を大きく下回ります。10個の固ゆで卵の重みが、正解率では15分の1、"
            "マクロ平均では3分の1だからです。",
        ),
    ),
    "pooled": Choice(
        title=Phrase("Guess: the pooled counts", "まず考える：個数を合算すると"),
        is_guess=True,
        right="a",
        replies={
            "a": Phrase(
                "Every mistake is counted once on each side.",
                "どの間違いも、両方に1回ずつ数えられます。",
            ),
            "b": Phrase(
                "Follow one egg that is wrongly called raw. Whose FP is it, and whose FN?",
                "誤って「生卵」とされた1個を考えましょう。どのクラスの FP で、どのクラスの FN "
                "でしょうか。",
            ),
            "c": Phrase(
                "Follow one raw egg that is missed. Whose FN is it, and whose FP?",
                "見逃された生卵1個を考えましょう。どのクラスの FN で、どのクラスの FP でしょうか。",
            ),
        },
        reveal=Phrase(
            "A soft egg called raw is a miss for soft and a false alarm for raw. So the pooled "
            "FP and FN are both the number of mistakes, 28. These **micro** averages of "
            "precision, recall and F1 are all 122/150: the accuracy, under three new names.",
            "半熟卵を「生卵」と予想すると、半熟にとっては見逃し、生卵にとっては誤検出です。"
            "そのため、FP の合計も FN の合計も、間違いの総数の28になります。"
            "こうして求める**マイクロ平均**は、適合率も再現率も F1 も 122/150 です。"
            "正解率に別の名前がついただけなのです。",
        ),
    ),
    "confused": Value(
        title=Phrase("The commonest confusion", "最も多い取り違え"),
        right=[2, 8],
        names=["written", "read_as"],
        hints=[
            Phrase(
                "The diagonal holds the right calls. Compare all the other boxes.",
                "対角線上は、正しく読めた件数です。それ以外のマスを、すべて見比べましょう。",
            ),
            Phrase(
                "Find the largest number off the diagonal. Its row is what was written.",
                "対角線の外で最も大きい数を探します。その行が、書かれていた数字です。",
            ),
            Phrase(
                "It is the 45. Count its row and its column, starting each from 0.",
                "最も大きいのは45です。その行と列を、0から数えてください。",
            ),
        ],
        mistakes=[
            (
                [8, 2],
                Phrase(
                    "They are the wrong way round. The rows are the truth.",
                    "逆になっています。行が実際の数字です。",
                ),
            ),
            (
                [3, 9],
                Phrase(
                    "The first row and column are the digit 0.", "最初の行と列は、数字の0です。"
                ),
            ),
        ],
        reveal=Phrase(
            "45 twos were read as eights, and only 3 eights as twos. The whole column of 8 is "
            "crowded, which is why that digit has such a low precision. One box has lowered one "
            "class's recall and another's precision.",
            "2を8と読んだ間違いが45件あり、その逆は3件だけです。"
            "8の列にはさまざまな数字からの間違いが集まっていて、これが8の適合率が低い理由です。"
            "1つのマスが、あるクラスの再現率と、別のクラスの適合率を同時に下げています。",
        ),
    ),
    "batch": Choice(
        title=Phrase("Exercise 1: the false alarm", "練習問題1：鳴った警報"),
        right="b",
        replies={
            "a": Phrase(
                "To scikit-learn the labels are only names, and none is nearer to another.",
                "scikit-learn にとってラベルはただの名前で、近いも遠いもありません。",
            ),
            "b": Phrase(
                "One stray call has brought in a whole class.",
                "たった1個の予想で、クラスが1つ増えてしまいました。",
            ),
            "c": Phrase(
                "In both batches, nine of the ten raw eggs are found.",
                "どちらのロットでも、生卵は10個中9個見つかっています。",
            ),
        },
        hints=[
            Phrase(
                "Run it again with average=None, which gives each class's F1.",
                "average=None にして、クラスごとの F1 を見てみましょう。",
            )
        ],
        reveal=Phrase(
            "scikit-learn averages over the classes that turn up. One “hard” adds a class with "
            "an F1 of 0 and a third of the vote. The mean jumps in the same way when a rare "
            "class is absent from a batch, or never predicted. Pool the batches first, or pass "
            "`labels=['raw', 'soft']`. Do not list a class that is absent: it scores 0.",
            "scikit-learn は、データに現れたクラスについて平均します。「hard」が1個あるだけで、"
            "F1 が0のクラスが加わり、3分の1の重みを持ちます。"
            "まれなクラスがロットに含まれないときや、一度も予測されないときにも、"
            "同じように値が急に変わります。先にロットを合算するか、`labels=['raw', 'soft']` "
            "を指定しましょう。含まれていないクラスまで指定すると、その F1 は 0 になります。",
        ),
    ),
    "birds": Value(
        title=Phrase("Exercise 2: bird songs", "練習問題2：鳥の鳴き声"),
        right=0.875,
        hints=[
            Phrase(
                "Should each kind of bird have a vote, or each recording?",
                "1票を持つのは、鳥の種類でしょうか。それとも、1件1件の録音でしょうか。",
            ),
            Phrase(
                "Imagine 100 recordings from your town. How many of each bird are named rightly?",
                "この町の録音100件を考えましょう。それぞれの鳥で、何件を言い当てられるでしょうか。",
            ),
            Phrase(
                "Multiply each recall by that bird's share of the town, as in 0.95 × 0.7, and "
                "add the three.",
                "0.95 × 0.7 のように、再現率に町での割合をかけて、3つを足します。",
            ),
        ],
        mistakes=[
            (
                0.65,
                Phrase(
                    "That is the macro average, for a town with as many owls as sparrows.",
                    "それはマクロ平均です。フクロウとスズメが同じだけいる町の値になります。",
                ),
            ),
            (
                0.875 / 3,
                Phrase(
                    "The shares already add up to 1, so do not divide by 3.",
                    "割合の合計はすでに1なので、3で割る必要はありません。",
                ),
            ),
        ],
        reveal=Phrase(
            "It is the recall weighted by your town's birds, well above the test set's 65%. That "
            "suits a casual user. Someone who counts owls should ignore both averages, and look "
            "at the 20%.",
            "町の鳥の割合で重みをつけた再現率で、テストデータでの65%を大きく上回ります。"
            "ふつうの利用者には、この値が参考になります。フクロウを調査する人なら、"
            "どちらの平均でもなく、20%という値を見るべきです。",
        ),
    ),
}
