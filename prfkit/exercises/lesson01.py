"""Answers for 01_eggs."""

from ..text import Phrase
from . import slips
from .questions import Choice, Function, Question, Value
from .slips import COUNTS, matrix, metric

EGGS = matrix(30, 5, 15, 50)
CALLED_BOILED = Phrase(
    "Count the eggs that were called boiled. How many of those really were?",
    "ゆで卵と予想した卵を数えましょう。そのうち、本当にゆで卵だったのは何個でしょうか。",
)
REALLY_BOILED = Phrase(
    "Count the eggs that really were boiled. How many of those were found?",
    "実際にゆで卵だった卵を数えましょう。そのうち、見つけられたのは何個でしょうか。",
)
OF_THE_TRAY = Phrase(
    "You divided by the whole tray. The question is about only some of the eggs.",
    "卵全体の個数で割っています。この問題の対象は、一部の卵だけです。",
)

QUESTIONS: dict[str, Question] = {
    "fourth_egg": Choice(
        "b",
        {
            "a": Phrase(
                "The egg was positive, but the second word is what you said, not what it was.",
                "卵は確かに陽性でしたが、名前の「陽性・陰性」が表すのは、"
                "実際にどうだったかではなく、何と予想したかです。",
            ),
            "b": Phrase("You said negative, and you were wrong.", "陰性と予想して、外れました。"),
            "c": Phrase(
                "True would mean that you were right. Were you?",
                "「真」は予想が当たったという意味です。当たっていたでしょうか。",
            ),
        },
    ),
    "cautious": Choice(
        "b",
        {
            "a": Phrase(
                "That takes saying “boiled”, which a cautious guesser rarely risks.",
                "その間違いは「ゆで卵」と言ったときにしか起こりません。慎重な人は、"
                "めったにそう言いません。",
            ),
            "b": Phrase(
                "Every doubtful egg is called raw, so some boiled ones slip through.",
                "判断に迷った卵はすべて「生卵」と答えるので、ゆで卵の一部を見逃します。",
            ),
            "c": Phrase(
                "Think of the doubtful eggs. They are all given the same answer.",
                "判断に迷ったとき、慎重な人はいつも何と答えるでしょうか。",
            ),
        },
    ),
    "precision": Value(
        EGGS.precision,
        CALLED_BOILED,
        [
            (
                EGGS.recall,
                Phrase(
                    "That is the recall: you divided by the eggs that were boiled. "
                    "Divide by the eggs that were called boiled.",
                    "それは再現率です。実際のゆで卵の個数ではなく、"
                    "ゆで卵と予想した個数で割りましょう。",
                ),
            ),
            (EGGS.accuracy, slips.ACCURACY),
            (30 / 100, OF_THE_TRAY),
            (
                5 / 35,
                Phrase(
                    "That is the share of “boiled” calls that were wrong, not right.",
                    "それは「ゆで卵」という予想が外れた割合です。当たった割合を求めましょう。",
                ),
            ),
            (30 / 30 + 5, slips.BRACKETS),
        ],
    ),
    "recall": Value(
        EGGS.recall,
        REALLY_BOILED,
        [
            (
                EGGS.precision,
                Phrase(
                    "That is the precision: you divided by the eggs that were called boiled. "
                    "Divide by the eggs that really were boiled.",
                    "それは適合率です。ゆで卵と予想した個数ではなく、"
                    "実際のゆで卵の個数で割りましょう。",
                ),
            ),
            (EGGS.accuracy, slips.ACCURACY),
            (30 / 100, OF_THE_TRAY),
            (
                15 / 45,
                Phrase(
                    "That is the share of boiled eggs that were missed, not found.",
                    "それはゆで卵を見逃した割合です。見つけた割合を求めましょう。",
                ),
            ),
            (30 / 30 + 15, slips.BRACKETS),
        ],
    ),
    "precision_function": Function(
        metric("precision"),
        COUNTS,
        CALLED_BOILED,
        [
            (metric("recall"), slips.RECALL_FOR_PRECISION),
            (metric("accuracy"), slips.ACCURACY),
            (lambda tp, fp, fn, tn: tp / (tp + fp + fn + tn), slips.WHOLE_DENOMINATOR),
            (lambda tp, fp, fn, tn: tp / tp + fp, slips.BRACKETS),
        ],
    ),
    "bold_counts": Value(
        [42, 18, 3, 37],
        Phrase(
            "TP + FP is the eggs called boiled, TP + FN the boiled eggs, and all four make 100.",
            "TP + FP はゆで卵と予想した個数、TP + FN は実際のゆで卵の個数で、4つの合計は100です。",
        ),
        [
            ([42, 3, 18, 37], slips.SWAPPED),
            (
                [42, 18, 3, 55],
                Phrase(
                    "Not every raw egg is a true negative: some were called boiled.",
                    "生卵がすべて真陰性とは限りません。ゆで卵と予想された生卵もあります。",
                ),
            ),
            (
                [42, 18, 3, 40],
                Phrase(
                    "Not every egg called raw is a true negative: some were boiled.",
                    "生卵と予想した卵がすべて真陰性とは限りません。"
                    "実際はゆで卵だったものもあります。",
                ),
            ),
        ],
    ),
    "recall_function": Function(
        metric("recall"),
        COUNTS,
        REALLY_BOILED,
        [
            (metric("precision"), slips.PRECISION_FOR_RECALL),
            (metric("accuracy"), slips.ACCURACY),
            (lambda tp, fp, fn, tn: tp / (tp + fp + fn + tn), slips.WHOLE_DENOMINATOR),
            (lambda tp, fp, fn, tn: tp / tp + fn, slips.BRACKETS),
        ],
    ),
    "spam": Choice(
        "b",
        {
            "a": Phrase(
                "Accuracy mixes both mistakes, and you care about only one of them.",
                "正解率には両方の間違いが混ざっています。ここで困るのは片方だけです。",
            ),
            "b": Phrase(
                "A real message thrown away is a false positive, and those lower precision.",
                "大事なメールが捨てられるのは偽陽性で、偽陽性が下げるのは適合率です。",
            ),
            "c": Phrase(
                "Recall drops when spam gets through, and you do not mind that.",
                "再現率が下がるのは迷惑メールが届いたときですが、この問題では、"
                "それはかまいません。",
            ),
        },
    ),
}
