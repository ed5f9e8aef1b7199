"""Answers for 04_tradeoff."""

from ..confusion import ConfusionMatrix
from ..metrics import precision_score, recall_score
from ..text import Phrase
from . import slips
from .questions import Choice, Function, Question, Value
from .slips import arrays

STRICTLY_ABOVE = Phrase(
    "A score equal to the threshold is positive too: use >=, not >.",
    "しきい値と等しいスコアも陽性です。> ではなく >= で考えましょう。",
)
FIVE = arrays(y_true=[1, 0, 1, 1, 0], y_score=[0.9, 0.7, 0.5, 0.3, 0.1])
SIX = arrays(y_true=[0, 1, 0, 0, 1, 1], y_score=[0.4, 0.8, 0.6, 0.4, 0.2, 0.4])

QUESTIONS: dict[str, Question] = {
    "deadly": Choice(
        right="b",
        replies={
            "a": Phrase(
                "Its flags are all right. What happens to the ill people it does not flag?",
                "陽性の判定はすべて当たっています。では、"
                "陽性と判定されなかった病気の人はどうなるでしょうか。",
            ),
            "b": Phrase(
                "Forty extra tests are a small price for five lives.",
                "5人の命に比べれば、40回の再検査は小さな代償です。",
            ),
        },
    ),
    "lower": Choice(
        right="a",
        replies={
            "a": Phrase(
                "More boiled eggs are caught, and many raw ones with them.",
                "見つかるゆで卵は増えますが、生卵もたくさん混ざります。",
            ),
            "b": Phrase(
                "A lower threshold flags more eggs. Can that find fewer boiled ones?",
                "しきい値を下げると、陽性と判定する卵が増えます。"
                "見つかるゆで卵が減ることはあるでしょうか。",
            ),
            "c": Phrase(
                "Look at the eggs between 0.3 and 0.5. Are most of them boiled, or raw?",
                "0.3 から 0.5 の間の卵を見てください。ゆで卵と生卵のどちらが多いでしょうか。",
            ),
        },
    ),
    "precision_at": Function(
        right=lambda *given: ConfusionMatrix.from_scores(*given).precision,
        inputs=[
            {**FIVE, "threshold": 0.2},
            {**FIVE, "threshold": 0.5},
            {**SIX, "threshold": 0.4},
            {**SIX, "threshold": 0.7},
            {**SIX, "threshold": 0.9},
            {**arrays(y_true=[0, 1], y_score=[0.8, 0.3]), "threshold": 0.5},
        ],
        hints=[
            Phrase(
                "Make a mask of the flagged examples, then count how many of those are positive.",
                "陽性と判定したもののマスクを作り、そのうち実際に陽性のものを数えましょう。",
            )
        ],
        mistakes=[
            (lambda y, score, cut: precision_score(y, score > cut), STRICTLY_ABOVE),
            (lambda y, score, cut: recall_score(y, score >= cut), slips.ONLY_RECALL),
            (
                lambda y, score, cut: precision_score(y, score <= cut),
                Phrase(
                    "The comparison is the wrong way round: high scores are the positive ones.",
                    "比較の向きが逆です。スコアが高いほうが陽性です。",
                ),
            ),
        ],
    ),
    "no_miss": Value(
        right=0.2,
        hints=[
            Phrase(
                "Find the last threshold at which FN is 0. One more step to the right makes it 1.",
                "FN が0のままで、あと1目盛り右へ動かすと1になる位置を探しましょう。",
            )
        ],
        mistakes=[
            (
                0,
                Phrase(
                    "That misses nothing, but a higher threshold misses nothing too.",
                    "見逃しはありませんが、もっと高いしきい値でも見逃しは出ません。",
                ),
            ),
            (
                0.19,
                Phrase(
                    "Try one step more. An egg exactly at the threshold is still flagged.",
                    "もう1目盛り動かしてみてください。スコアがしきい値ちょうどの卵も、"
                    "陽性と判定されます。",
                ),
            ),
            (
                0.21,
                Phrase(
                    "That is one step too far: the softest boiled egg is now missed.",
                    "1目盛り行きすぎです。スコアがいちばん低いゆで卵を見逃しています。",
                ),
            ),
        ],
    ),
    "six_messages": Value(
        right=[2 / 4, 2 / 3],
        hints=[
            Phrase(
                "Mark the messages that score 0.6 or more, then count TP, FP and FN.",
                "スコアが 0.6 以上のメールに印をつけてから、TP、FP、FN を数えましょう。",
            )
        ],
        mistakes=[([2 / 3, 2 / 4], slips.BOTH_SWAPPED), ([1 / 2, 1 / 3], STRICTLY_ABOVE)],
    ),
    "colleague": Choice(
        right="c",
        replies={
            "a": Phrase(
                "A higher threshold flags fewer examples. Where would new TPs come from?",
                "しきい値を上げると、陽性の判定は減ります。TP が増える余地はあるでしょうか。",
            ),
            "b": Phrase(
                "That is so for a fall in precision. Can recall's numerator grow?",
                "適合率が下がる話なら、そのとおりです。しかし、"
                "再現率の分子が増えることはあるでしょうか。",
            ),
            "c": Phrase(
                "On the same data and scores, a higher threshold never raises recall.",
                "データとスコアが同じなら、しきい値を上げて再現率が上がることはありません。",
            ),
        },
    ),
    "bots": Choice(
        right="a",
        replies={
            "a": Phrase(
                "A false alarm destroys a real person's account; a missed bot can wait.",
                "誤検出は本物の利用者のアカウントを消してしまいます。見逃したボットは、"
                "あとからでも対処できます。",
            ),
            "b": Phrase(
                "That catches more bots. Who else would lose their account?",
                "ボットは多く見つかります。しかし、ほかに誰がアカウントを失うでしょうか。",
            ),
            "c": Phrase(
                "0.5 is only a default. Which mistake cannot be undone here?",
                "0.5 は既定値にすぎません。取り返しがつかないのは、どちらの間違いでしょうか。",
            ),
        },
    ),
}
