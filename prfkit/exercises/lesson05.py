"""Answers for 05_f_scores."""

from ..text import Phrase
from . import slips
from .questions import Choice, Function, Question, Value
from .slips import matrix

PATIENTS = matrix(3, 1, 2, 2)
BETA_NOT_SQUARED = Phrase(
    "You used β where the formula has β².", "β² とするべきところが β になっています。"
)
MISPRINT = Phrase(
    "One β is still not squared. A perfect classifier must score 1 for every β.",
    "2乗されていない β が残っています。完璧な分類器なら、どの β でも1になるはずです。",
)
WEIGHT_MISPLACED = Phrase(
    "The weight β² is on the wrong term: FP and FN, or P and R, are swapped.",
    "重み β² をかける相手が違います。FP と FN（または P と R）が逆です。",
)
NO_BETA = Phrase(
    "That is F1 whatever β is. Use the argument beta.",
    "β に関係なく F1 になっています。引数 beta を使いましょう。",
)


def _from_rates(p: float, r: float, beta: float) -> float:
    """Fβ through the counts of a classifier that has this precision and recall."""
    tp, fp, fn = round(1e4 * p * r), round(1e4 * (1 - p) * r), round(1e4 * p * (1 - r))
    return matrix(tp, fp, fn).fbeta(beta) if tp else 0.0


QUESTIONS: dict[str, Question] = {
    "plain_mean": Choice(
        right="a",
        replies={
            "a": Phrase(
                "By a hair, although it has no skill at all.",
                "見分ける力がまったくないのに、わずかな差で勝ってしまいます。",
            ),
            "b": Phrase(
                "B is the more useful one, but work out the two means.",
                "役に立つのはBですが、2つの平均を実際に計算してみましょう。",
            ),
        },
    ),
    "f1_patients": Value(
        right=PATIENTS.f1,
        hints=[
            Phrase(
                "Multiply 2, P and R, then divide by the sum of P and R.",
                "2 と P と R をかけてから、P と R の和で割ります。",
            )
        ],
        mistakes=[
            (
                0.675,
                Phrase(
                    "That is the plain mean, not the harmonic mean.",
                    "それはふつうの平均です。調和平均を求めましょう。",
                ),
            ),
            (PATIENTS.f1 / 2, Phrase("The factor 2 is missing.", "2をかけ忘れています。")),
            (2 * 0.75 * 0.6 / 0.75 + 0.6, slips.BRACKETS),
        ],
    ),
    "large_beta": Choice(
        right="b",
        replies={
            "a": Phrase(
                "Look at which mistake β² multiplies. Which metric does that mistake lower?",
                "β² がどちらの間違いにかかっているかを見ましょう。その間違いが下げるのは、"
                "どちらの指標でしょうか。",
            ),
            "b": Phrase(
                "Misses come to outweigh everything else, and recall counts only misses.",
                "見逃しの重みが圧倒的になります。見逃しでだけ下がる指標が再現率です。",
            ),
            "c": Phrase(
                "Fβ is a mean of precision and recall, so it stays between them.",
                "Fβ は適合率と再現率の平均の一種なので、必ず2つの間の値になります。",
            ),
        },
    ),
    "fbeta_function": Function(
        right=lambda tp, fp, fn, beta: matrix(tp, fp, fn).fbeta(beta),
        inputs=[
            {"tp": 6, "fp": 2, "fn": 9, "beta": 2},
            {"tp": 7, "fp": 11, "fn": 1, "beta": 0.5},
            {"tp": 20, "fp": 3, "fn": 8, "beta": 3},
            {"tp": 4, "fp": 1, "fn": 6, "beta": 1},
            {"tp": 0, "fp": 0, "fn": 4, "beta": 2},
            {"tp": 0, "fp": 0, "fn": 0, "beta": 2},
        ],
        hints=[
            Phrase(
                "Follow the form with TP, FN and FP in it. It needs no precision or recall.",
                "TP、FN、FP で書かれた式を使いましょう。適合率や再現率を求める必要はありません。",
            )
        ],
        mistakes=[
            (lambda tp, fp, fn, b: matrix(tp, fp, fn).fbeta(b**0.5), BETA_NOT_SQUARED),
            (lambda tp, fp, fn, b: matrix(tp, fn, fp).fbeta(b), WEIGHT_MISPLACED),
            (lambda tp, fp, fn, b: matrix(tp, fp, fn).f1, NO_BETA),
            (lambda tp, fp, fn, b: matrix(tp, fp, fn).fbeta(b) * (1 + b) / (1 + b * b), MISPRINT),
            (
                lambda tp, fp, fn, b: (1 + b) * tp / ((1 + b) * tp + b * b * fn + fp),
                BETA_NOT_SQUARED,
            ),
        ],
    ),
    "tie": Value(
        right=2,
        hints=[
            Phrase(
                "Move β until the two coloured lines lie on top of each other.",
                "色のついた2本の線が重なるまで、β を動かしましょう。",
            )
        ],
        mistakes=[
            (
                4,
                Phrase(
                    "That is β², the weight of a miss. Give β itself.",
                    "それは見逃しの重み β² です。β そのものを答えてください。",
                ),
            ),
            (
                5 / 9,
                Phrase(
                    "That is the Fβ at which they tie. Give the β.",
                    "それは引き分けのときの F値です。β を答えてください。",
                ),
            ),
            (
                0.5,
                Phrase(
                    "A β below 1 favours precision, where case 1 is already ahead.",
                    "β が1より小さいと適合率重視になり、ケース1のリードがさらに広がります。",
                ),
            ),
        ],
    ),
    "misprint": Function(
        right=_from_rates,
        inputs=[
            {"p": 0.8, "r": 0.4, "beta": 2},
            {"p": 0.3, "r": 0.9, "beta": 0.5},
            {"p": 1, "r": 1, "beta": 3},
            {"p": 0, "r": 0, "beta": 2},
        ],
        hints=[
            Phrase(
                "Compare it with the formula for Fβ above, one symbol at a time.",
                "上の Fβ の式と、記号を1つずつ見比べましょう。",
            )
        ],
        mistakes=[
            (lambda p, r, b: _from_rates(p, r, b) * (1 + b) / (1 + b * b), MISPRINT),
            (lambda p, r, b: _from_rates(p, r, b**0.5), BETA_NOT_SQUARED),
            (lambda p, r, b: _from_rates(r, p, b), WEIGHT_MISPLACED),
        ],
    ),
    "nine_times": Value(
        right=3,
        hints=[
            Phrase(
                "A miss weighs β² times as much as a false alarm.",
                "見逃しの重さは、誤検出の β² 倍です。",
            )
        ],
        mistakes=[
            (
                9,
                Phrase(
                    "That is β², the weight of a miss. Give β itself.",
                    "それは見逃しの重み β² です。β そのものを答えてください。",
                ),
            ),
            (
                81,
                Phrase(
                    "You squared the weight. It is β that gets squared to give the weight.",
                    "重みを2乗しています。β を2乗したものが重みです。",
                ),
            ),
            (
                1 / 3,
                Phrase(
                    "A β below 1 makes false alarms the heavier mistake.",
                    "β が1より小さいと、誤検出のほうが重くなります。",
                ),
            ),
        ],
    ),
    "easy_negatives": Choice(
        right="b",
        replies={
            "a": Phrase(
                "Accuracy would rise. Which box do the new examples go in, and does F1 use it?",
                "正解率なら上がります。追加したデータはどのマスに入り、F1 "
                "はそのマスを使うでしょうか。",
            ),
            "b": Phrase(
                "They are all true negatives, and F1 has no TN in it.",
                "追加したデータはすべて真陰性で、F1 の式には TN がありません。",
            ),
            "c": Phrase(
                "That would take new mistakes, and there are none.",
                "下がるには間違いが増える必要がありますが、増えていません。",
            ),
        },
    ),
}
