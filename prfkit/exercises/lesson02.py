"""Answers for 02_confusion_matrix."""

from ..metrics import accuracy_score, precision_score, recall_score
from ..text import Phrase
from . import slips
from .questions import Choice, Function, Question, Value
from .slips import arrays, matrix

PATIENTS = matrix(3, 1, 2, 2)
OTHER_TEST = matrix(16, 10, 4, 70)
FLIPPED_A_MISS = Phrase(
    "That turns a miss into a true positive, but a false alarm is still there.",
    "見逃しが1つ真陽性に変わりますが、誤検出は残ったままです。",
)

QUESTIONS: dict[str, Question] = {
    "minor": Choice(
        right="c",
        replies={
            "a": Phrase(
                "The camera looks for minors, so is “adult” a positive or a negative call?",
                "カメラが探しているのは未成年です。「成人」という判定は、"
                "陽性と陰性のどちらでしょうか。",
            ),
            "b": Phrase(
                "True would mean that the camera was right. Was it?",
                "「真」は判定が当たったという意味です。当たっていたでしょうか。",
            ),
            "c": Phrase(
                "Minor is positive here. The camera said negative, and was wrong.",
                "ここでは未成年が陽性です。カメラは陰性と判定して、外れました。",
            ),
        },
    ),
    "counts": Value(
        right=[3, 1, 2, 2],
        hints=[
            Phrase(
                "Each mask tests y_true and y_pred together. The four counts must add up to 8.",
                "どのマスクも、y_true と y_pred の条件を組み合わせて作ります。"
                "4つの合計は8になるはずです。",
            )
        ],
        mistakes=[([3, 2, 1, 2], slips.SWAPPED)],
    ),
    "top_left": Choice(
        right="b",
        replies={
            "a": Phrase(
                "There are 3 true positives. Where is the 3 in this array?",
                "真陽性は3人です。この配列で、3はどこにあるでしょうか。",
            ),
            "b": Phrase(
                "scikit-learn starts with the label 0.",
                "scikit-learn は、ラベル0から先に並べます。",
            ),
            "c": Phrase(
                "There is 1 false positive. Where is the 1 in this array?",
                "偽陽性は1人です。この配列で、1はどこにあるでしょうか。",
            ),
        },
    ),
    "accuracy_and_error": Value(
        right=[PATIENTS.accuracy, PATIENTS.error_rate],
        hints=[
            Phrase(
                "Divide the right calls, then the wrong calls, by all 8. The two add up to 1.",
                "当たった人数と外れた人数を、それぞれ8で割ります。2つを足すと1になります。",
            )
        ],
        mistakes=[
            (
                [PATIENTS.error_rate, PATIENTS.accuracy],
                Phrase(
                    "The two are swapped, or TN is left out. Accuracy counts both TP and TN.",
                    "2つが逆になっているか、TN を数え忘れています。正解率には TP と TN "
                    "の両方が入ります。",
                ),
            )
        ],
    ),
    "precision_and_recall": Value(
        right=[PATIENTS.precision, PATIENTS.recall],
        hints=[
            Phrase(
                "Divide TP by the total inside each frame of the picture.",
                "図のそれぞれの枠の中の合計で、TP を割りましょう。",
            )
        ],
        mistakes=[
            ([PATIENTS.recall, PATIENTS.precision], slips.BOTH_SWAPPED),
            ([3 / 8, 3 / 8], slips.WHOLE_DENOMINATOR),
        ],
    ),
    "flip": Value(
        right=8,
        hints=[
            Phrase(
                "Precision is 1 when there is no false positive. Who is one?",
                "適合率が1になるのは、偽陽性がないときです。偽陽性は何番の患者でしょうか。",
            )
        ],
        mistakes=[(1, FLIPPED_A_MISS), (6, FLIPPED_A_MISS)],
    ),
    "read_matrix": Value(
        right=OTHER_TEST.recall,
        hints=[
            Phrase(
                "Label the four boxes first. scikit-learn's rows are the truth, and 0 comes first.",
                "まず4つのマスに名前をつけましょう。scikit-learn では行が正解で、0が先です。",
            )
        ],
        mistakes=[
            (OTHER_TEST.precision, slips.PRECISION_FOR_RECALL),
            (OTHER_TEST.accuracy, slips.ACCURACY),
            (
                70 / 74,
                Phrase(
                    "You read the top left as TP. In scikit-learn's layout it is TN.",
                    "左上を TP と読んでいます。scikit-learn の並べ方では、左上は TN です。",
                ),
            ),
            (
                70 / 80,
                Phrase(
                    "You used the top row, which holds the actual negatives.",
                    "上の行を使っています。上の行は、実際の陰性です。",
                ),
            ),
        ],
    ),
    "precision_function": Function(
        right=precision_score,
        inputs=[
            arrays(y_true=[1, 1, 1, 0, 1, 0, 1], y_pred=[1, 0, 0, 1, 1, 0, 0]),
            arrays(y_true=[0, 0, 1, 0, 0, 1], y_pred=[1, 1, 1, 0, 1, 0]),
            arrays(y_true=[0, 0, 0], y_pred=[1, 0, 0]),
            arrays(y_true=[1, 0, 1], y_pred=[0, 0, 0]),
        ],
        hints=[
            Phrase(
                "Count where both arrays are 1, and divide by the count of 1s in y_pred.",
                "両方の配列が1になっている場所を数え、y_pred の1の個数で割りましょう。",
            )
        ],
        mistakes=[
            (recall_score, slips.RECALL_FOR_PRECISION),
            (accuracy_score, slips.ACCURACY),
            (lambda y_true, y_pred: (y_true & y_pred).mean(), slips.WHOLE_DENOMINATOR),
        ],
    ),
    "swapped": Value(
        right=PATIENTS.recall,
        hints=[
            Phrase(
                "Compare the call with the ones earlier in this lesson.",
                "このレッスンの前のほうにある呼び出しと見比べてください。",
            )
        ],
        mistakes=[
            (
                PATIENTS.precision,
                Phrase(
                    "That is still the precision. Look at the arguments' order.",
                    "まだ適合率の値になっています。引数の順番を見てください。",
                ),
            )
        ],
    ),
    "works_once": Choice(
        right="c",
        replies={
            "a": Phrase(
                "The arrays are unchanged. What else did the first line assign to?",
                "配列は変わっていません。1回目のコードは、結果をどの名前に代入していたでしょうか。",
            ),
            "b": Phrase(
                "One import is enough, unless something replaces what was imported.",
                "import は1回で十分です。ただし、その名前が別のもので上書きされなければの話です。",
            ),
            "c": Phrase(
                "The result replaced the function. Give it another name, such as recall.",
                "関数が計算結果で上書きされました。結果には recall など別の名前をつけましょう。",
            ),
        },
    ),
}
