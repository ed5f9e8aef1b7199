"""Answers for 07_choosing_a_threshold. The solved notebook ties these to the trained model."""

from ..arithmetic import ratio
from ..text import Phrase
from .questions import Choice, Function, Question, Value
from .slips import BRACKETS, matrix

AT_HALF = matrix(43, 6, 15, 535)
LOW, HIGH = matrix(18, 0, 2).interval("recall")
COSTS_SWAPPED = Phrase(
    "The two costs are swapped. The dearer mistake here is the miss, FN.",
    "2つのコストが逆です。ここで高くつくのは、見逃し（FN）のほうです。",
)

QUESTIONS: dict[str, Question] = {
    "cost": Value(
        right=AT_HALF.cost(fp_cost=1, fn_cost=5),
        hints=[
            Phrase(
                "Read FP and FN from the labels of the picture, not by counting the images.",
                "FP と FN は、画像を数えるのではなく、図の見出しから読み取ってください。",
            )
        ],
        mistakes=[
            (AT_HALF.cost(fp_cost=5, fn_cost=1), COSTS_SWAPPED),
            (
                AT_HALF.cost(fp_cost=1, fn_cost=1),
                Phrase(
                    "That counts the mistakes. Price each one.",
                    "それは間違いの件数です。それぞれにコストをかけましょう。",
                ),
            ),
        ],
    ),
    "direction": Choice(
        right="a",
        replies={
            "a": Phrase(
                "Avoiding one miss is worth up to five more false alarms.",
                "見逃しを1つ減らせるなら、誤検出が5つまで増えても損にはなりません。",
            ),
            "b": Phrase(
                "That would suit equal costs. Here one mistake is five times as dear.",
                "それはコストが等しい場合です。ここでは、一方の間違いが5倍高くつきます。",
            ),
            "c": Phrase(
                "A higher threshold makes more misses. Are those the cheap mistakes?",
                "しきい値を上げると見逃しが増えます。見逃しは安いほうの間違いでしょうか。",
            ),
        },
    ),
    "break_even": Function(
        right=lambda fp_cost, fn_cost: ratio(fp_cost, fp_cost + fn_cost),
        inputs=[
            {"fp_cost": fp, "fn_cost": fn} for fp, fn in [(1, 4), (7, 3), (2, 2), (0, 3), (0, 0)]
        ],
        hints=[
            Phrase(
                "Divide the cost of a false alarm by the sum of both costs.",
                "誤検出のコストを、2つのコストの和で割りましょう。",
            )
        ],
        mistakes=[
            (
                lambda fp_cost, fn_cost: fn_cost / (fp_cost + fn_cost),
                Phrase(
                    "The two costs are swapped. Dearer misses must give a lower threshold.",
                    "2つのコストが逆です。見逃しのコストが高いほど、しきい値は低くなるはずです。",
                ),
            ),
            (
                lambda fp_cost, fn_cost: fp_cost / fn_cost,
                Phrase(
                    "The denominator is wrong: it is the sum of both costs.",
                    "分母が違います。分母は2つのコストの和です。",
                ),
            ),
            (lambda fp_cost, fn_cost: fp_cost / fp_cost + fn_cost, BRACKETS),
        ],
    ),
    "shortcut": Choice(
        right="b",
        replies={
            "a": Phrase(
                "Can any threshold beat, on the test part, the one that is best there?",
                "テストデータで最良のしきい値に、"
                "同じテストデータで勝てるしきい値はあるでしょうか。",
            ),
            "b": Phrase(
                "It is the maximum over all thresholds, the honest one included.",
                "正しい手順で選んだものも含めた、すべてのしきい値の中の最大値だからです。",
            ),
            "c": Phrase(
                "The shortcut gets to see the answers first. Would that hurt its result?",
                "近道は、先に答えを見ているようなものです。それで成績が下がるでしょうか。",
            ),
        },
    ),
    "five_of_five": Choice(
        right="c",
        replies={
            "a": Phrase(
                "A test that is right 80% of the time gets 5 of 5 in one try out of three.",
                "本当は80%しか当たらない検査でも、3回に1回は5人全員を当てます。",
            ),
            "b": Phrase(
                "The 95% says how often the method works. Five people are very few.",
                "95%は、区間が本当の値を含む割合で、区間の下端ではありません。"
                "5人はとても少ない人数です。",
            ),
            "c": Phrase(
                "Five people are too few to rule out a mediocre test.",
                "5人だけでは、平凡な検査である可能性を否定できません。",
            ),
        },
    ),
    "precision_floor": Value(
        right=0.54,
        hints=[
            Phrase(
                "Call the method on the validation sweep, with the goal as a fraction.",
                "検証データから作った validation のメソッドを呼び出し、目標を割合で渡しましょう。",
            )
        ],
        mistakes=[
            (
                0.9,
                Phrase(
                    "That is the goal for precision, not the threshold that reaches it.",
                    "それは適合率の目標です。目標を達成するしきい値を答えてください。",
                ),
            ),
            (
                0.6,
                Phrase(
                    "That was chosen on the test part. Choose on the validation part.",
                    "それはテストデータで選んだ値です。しきい値は検証データで選びます。",
                ),
            ),
        ],
    ),
    "malignant": Choice(
        right="b",
        replies={
            "a": Phrase(
                "The positive label is 1 unless you say otherwise. Which name is number 1?",
                "指定しなければ、陽性のラベルは1です。1に対応するのは、どちらの名前でしょうか。",
            ),
            "b": Phrase(
                "Malignant is 0 here, so finding cancers needs pos_label=0.",
                "このデータでは悪性が0なので、がんを探すには pos_label=0 が必要です。",
            ),
            "c": Phrase(
                "That would be a precision, and this is a recall.",
                "それは適合率の説明です。ここで計算したのは再現率です。",
            ),
        },
    ),
    "low_end": Value(
        right=LOW,
        hints=[
            Phrase(
                "The 18 found are TP and the 2 missed are FN. Call interval, and take its first "
                "number.",
                "見つけた18人が TP、見逃した2人が FN です。interval を呼び出し、"
                "1つ目の数を答えましょう。",
            )
        ],
        mistakes=[
            (
                0.9,
                Phrase(
                    "That is the measured recall, not the low end of its interval.",
                    "それは測定した再現率です。信頼区間の下端を答えてください。",
                ),
            ),
            (HIGH, Phrase("That is the high end of the interval.", "それは信頼区間の上端です。")),
            (
                matrix(18, 0, 20).interval("recall")[0],
                Phrase(
                    "FN is the people missed, not all 20.",
                    "FN は20人全員ではなく、見逃した人数です。",
                ),
            ),
        ],
        reveal=Phrase(
            "The interval reaches well below 0.8, so you cannot make that promise.",
            "区間の下端は 0.8 を大きく下回るので、0.8 を超えるとは言い切れません。",
        ),
    ),
}
