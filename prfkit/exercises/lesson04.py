"""Answers for 04_tradeoff."""

import math
from typing import Any

import numpy as np

from ..confusion import ConfusionMatrix
from ..metrics import precision_score, recall_score
from ..text import Phrase
from . import slips
from .judge import Fault
from .questions import Choice, Function, Question, Value
from .slips import arrays, matrix

STRICTLY_ABOVE = Phrase(
    "A score equal to the threshold is positive too: use >=, not >.",
    "しきい値と等しいスコアも陽性です。> ではなく >= で考えましょう。",
)
FIVE = arrays(y_true=[1, 0, 1, 1, 0], y_score=[0.9, 0.7, 0.5, 0.3, 0.1])
SIX = arrays(y_true=[0, 1, 0, 0, 1, 1], y_score=[0.4, 0.8, 0.6, 0.4, 0.2, 0.4])
CRACKED, SOUNDINGS = [1, 0, 1, 1, 0, 1, 0, 0], np.array([92, 81, 74, 66, 58, 35, 35, 12])
NO_SLIDER = Phrase(
    "This has no slider for threshold. Assign what interact(…) gives back, and pass it a range "
    "as threshold=(…).",
    "threshold のスライダーがありません。interact(…) に threshold=(…) の形で範囲を渡し、"
    "その戻り値を代入してください。",
)
WHOLE_NUMBERS = Phrase(
    "This slider stops only at whole numbers. Give the step as a third number.",
    "このスライダーは整数でしか止まりません。3つ目の数として、刻み幅を指定してください。",
)


class Slider(Question):
    """What `interact` gives back, with a threshold from 0 to 1 in steps of 0.05."""

    def fault(self, answer: Any) -> Fault | None:
        if answer is ...:
            return Fault("blank")
        controls = getattr(getattr(answer, "widget", answer), "kwargs_widgets", [])
        sliders = [x for x in controls if hasattr(x, "step") and x.description == "threshold"]
        if not sliders:
            return Fault("mistake", NO_SLIDER)
        low, high, step = sliders[0].min, sliders[0].max, sliders[0].step
        if (low, high) == (0, 1) and math.isclose(step, 0.05):
            return None
        evidence = Phrase(
            "Your slider goes from {low} to {high} in steps of {step}.",
            "このスライダーは、{low} から {high} まで {step} 刻みで動きます。",
            low=low,
            high=high,
            step=step,
        )
        return (
            Fault("mistake", WHOLE_NUMBERS, evidence)
            if step == 1
            else Fault("wrong", None, evidence)
        )

    def solution(self) -> str:
        return "slider = interact(update, threshold=(0, 1, 0.05))"


QUESTIONS: dict[str, Question] = {
    "warm_up": Value(
        title=Phrase("Warm-up: the broken camera", "復習：故障したカメラ"),
        right=1 / 25,
        hints=[
            Phrase(
                "For which parts is “faulty” the right call?",
                "「不良品」という判定が当たるのは、どの部品でしょうか。",
            ),
            Phrase(
                "Imagine 25 parts, all of them called faulty. How many of those calls are right?",
                "部品が25個あり、すべて不良品と判定されたとします。"
                "当たっているのは何個でしょうか。",
            ),
            Phrase(
                "TP is 1, FP is 24, and nothing is called negative. Divide the right calls by "
                "all the calls.",
                "TP は1、FP は24で、陰性の判定はありません。当たった数を、全体の数で割ります。",
            ),
        ],
        mistakes=[
            (
                24 / 25,
                Phrase(
                    "That is the accuracy of a camera that passes every part. This one rejects "
                    "them all.",
                    "それは、すべてを良品と判定した場合の正解率です。このカメラは、"
                    "すべてを不良品と判定します。",
                ),
            ),
            (
                1,
                Phrase(
                    "That is its recall. Accuracy counts the good parts too.",
                    "それは再現率です。正解率には、良品についての判定も入ります。",
                ),
            ),
            (
                0.5,
                Phrase(
                    "That is its balanced accuracy, in which the two classes weigh the same.",
                    "それは、2つのクラスを対等に扱う均衡正解率です。",
                ),
            ),
        ],
        reveal=Phrase(
            "This is the “always positive” baseline. It is right only about the faulty parts, so "
            "its accuracy, like its precision, is the prevalence.",
            "これは「いつも陽性」のベースラインです。当たるのは不良品のときだけなので、"
            "正解率も適合率も、正例の割合と同じになります。",
        ),
    ),
    "price": Value(
        title=Phrase("The price of one more patient", "患者をもう1人見つける代償"),
        right=8,
        names=[Phrase("False alarms for each", "1人あたりの誤検出")],
        hints=[
            Phrase(
                "Compare the two cases. What does the town gain by the change, and what does it "
                "pay?",
                "2つのケースを比べましょう。切り替えると、何を得て、何を失うでしょうか。",
            ),
            Phrase(
                "Count only what changes: how many more patients are found, and how many more "
                "false alarms there are.",
                "変化した分だけを数えます。見つかる患者は何人増え、誤検出は何人増えるでしょうか。",
            ),
            Phrase(
                "False alarms go from 0 to 40, and patients found from 5 to 10. Divide the one "
                "rise by the other.",
                "誤検出は0人から40人に、見つかる患者は5人から10人に増えます。"
                "増えた分どうしで割ります。",
            ),
        ],
        mistakes=[
            (
                4,
                Phrase(
                    "You divided by all 10 patients, but case 1 had already found some of them.",
                    "患者10人全員で割っていますが、そのうち何人かはケース1でも見つかっていました。",
                ),
            ),
            (
                9,
                Phrase(
                    "That counts everyone who is newly flagged. Some of them are ill.",
                    "新たに陽性と判定された人を、すべて数えています。その中には病気の人もいます。",
                ),
            ),
            (
                10,
                Phrase(
                    "Not all 50 who are flagged are false alarms.",
                    "陽性と判定された50人の全員が誤検出というわけではありません。",
                ),
            ),
            (
                40,
                Phrase(
                    "That is all the false alarms. Share them among the extra patients.",
                    "それは誤検出の総数です。新たに見つかった患者の人数で割りましょう。",
                ),
            ),
            (
                5 / 40,
                Phrase(
                    "That is patients for each false alarm: the other way up.",
                    "それは誤検出1人あたりの患者数です。分子と分母が逆です。",
                ),
            ),
        ],
        reveal=Phrase(
            "Five more patients cost 40 false alarms: 8 each. So case 2 is the better one "
            "exactly when a miss is more than 8 times as bad as a false alarm. No metric can "
            "tell you whether it is.",
            "患者を5人多く見つける代わりに、誤検出が40人増えます。1人あたり8人です。つまり、"
            "見逃し1件の損失が誤検出1件の8倍より大きいなら、ケース2のほうがよいことになります。"
            "本当にそうなのかは、どの指標も教えてくれません。",
        ),
    ),
    "lower": Choice(
        title=Phrase("Guess: a lower threshold", "まず考える：しきい値を下げる"),
        is_guess=True,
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
        reveal=Phrase(
            "The line passed 12 boiled eggs, which turned from misses into true positives: "
            "recall rose from 0.667 to 0.933. It also passed 21 raw eggs, which turned into "
            "false alarms: precision fell from 0.857 to 0.618.",
            "線が左へ動いて、12個のゆで卵が見逃しから真陽性に変わり、再現率は 0.667 から 0.933 "
            "に上がりました。一方、21個の生卵が新たに誤検出になり、適合率は 0.857 から 0.618 "
            "に下がりました。",
        ),
    ),
    "turns": Choice(
        title=Phrase("Guess: up and down", "まず考える：上がったり下がったり"),
        is_guess=True,
        right="b",
        replies={
            "a": Phrase(
                "One of them has a denominator that changes with the threshold.",
                "2つのうち一方は、分母もしきい値によって変わります。",
            ),
            "b": Phrase(
                "Its numerator and its denominator both change.",
                "適合率は、分子と分母の両方が変わるからです。",
            ),
            "c": Phrase(
                "Recall's denominator is fixed, and its numerator can only shrink.",
                "再現率の分母は一定で、分子は減る一方です。",
            ),
            "d": Phrase(
                "One of them has a fixed denominator, and a numerator that can only shrink.",
                "2つのうち一方は、分母が一定で、分子は減る一方です。",
            ),
        },
        reveal=Phrase(
            "Follow the two lines from left to right. Recall only ever steps down. Precision "
            "climbs on the whole, but dips whenever a step takes the flag from boiled eggs "
            "alone, while false alarms remain.",
            "2本の線を左から右へたどってください。再現率は下がる一方です。"
            "適合率は全体としては上がりますが、しきい値がゆで卵を通り過ぎ、"
            "誤検出が残ったところでは下がります。",
        ),
    ),
    "precision_at": Function(
        title=Phrase("Write precision at a threshold", "しきい値での適合率の関数"),
        right=lambda *given: ConfusionMatrix.from_scores(*given).precision,
        inputs=[
            {**FIVE, "threshold": 0.2},
            {**FIVE, "threshold": 0.5},
            {**SIX, "threshold": 0.4},
            {**SIX, "threshold": 0.7},
            {**SIX, "threshold": 0.9},
            {**arrays(y_true=[0, 1], y_score=[0.8, 0.3]), "threshold": 0.5},
        ],
        code="""
            flagged = y_score >= threshold
            if flagged.sum() == 0:
                return np.nan
            return (flagged & (y_true == 1)).sum() / flagged.sum()
        """,
        hints=[
            Phrase(
                "First turn the scores into predictions. From there it is lesson 02's function.",
                "まず、スコアを予測に変えましょう。そこから先は、レッスン02の関数と同じです。",
            ),
            Phrase(
                "Make a mask of the flagged examples. If it has no True, precision is undefined. "
                "Otherwise count how many of them are positive.",
                "陽性と判定したもののマスクを作ります。True が1つもなければ未定義です。あれば、"
                "そのうち実際に陽性のものを数えます。",
            ),
            Phrase(
                "Start with “flagged = y_score >= threshold”, and return np.nan if flagged.sum() "
                "is 0. TP is (flagged & (y_true == 1)).sum().",
                "まず「flagged = y_score >= threshold」と書き、flagged.sum() が0なら np.nan "
                "を返します。TP は (flagged & (y_true == 1)).sum() です。",
            ),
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
        reveal=Phrase(
            "One comparison turns scores into predictions. For two classes, a scikit-learn "
            "model's `predict` usually makes it for you, at a probability of 0.5, whatever your "
            "mistakes cost.",
            "スコアを予測に変えるのは、比較1回だけです。2クラスの場合、scikit-learn のモデルの "
            "`predict` は、間違いの損失とは関係なく、たいてい確率 0.5 "
            "を境にこの比較をしています。",
        ),
    ),
    "slider": Slider(
        title=Phrase("Wire a slider", "スライダーをつなぐ"),
        hints=[
            Phrase(
                "interact takes the function first, and then a range under the name of the "
                "function's argument.",
                "interact には、まず関数を渡し、次にその関数の引数名で範囲を渡します。",
            ),
            Phrase(
                "The function is update, with no brackets after it. Its argument is called "
                "threshold.",
                "関数は update で、後ろにかっこはつけません。引数名は threshold です。",
            ),
            Phrase(
                "Write “slider = interact(update, threshold=(…))”, with the lowest value, the "
                "highest and the step in the inner brackets.",
                "「slider = interact(update, threshold=(…))」と書き、内側のかっこに最小値、"
                "最大値、刻み幅を入れます。",
            ),
        ],
        reveal=Phrase(
            "Each move of the slider calls your function with the new value. It may just as well "
            "`print`, or draw with `pk.plots.score_line`. A second argument with a range of its "
            "own gets a second slider.",
            "スライダーを動かすたびに、新しい値で関数が呼び出されます。関数の中では、`print` "
            "することも、`pk.plots.score_line` で図を描くこともできます。"
            "引数を増やして範囲を渡せば、スライダーも増えます。",
        ),
    ),
    "found": Value(
        title=Phrase("Use your slider", "スライダーで探す"),
        right=0.85,
        hints=[
            Phrase(
                "Which metric is the promise about, and how high must it be?",
                "この約束は、どの指標についてのものでしょうか。その値は、"
                "いくつ以上でなければならないでしょうか。",
            ),
            Phrase(
                "Precision must be 0.9 or more. Move your slider up from the middle until it "
                "first is.",
                "適合率が 0.9 以上になる必要があります。スライダーを中央から上げていき、"
                "最初にそうなる位置を探しましょう。",
            ),
            Phrase(
                "At 0.8 it falls just short. Go on from there, a step at a time.",
                "しきい値 0.8 では、わずかに届きません。そこから1目盛りずつ上げてみましょう。",
            ),
        ],
        mistakes=[
            (
                0.8,
                Phrase(
                    "Nearly: there the precision is 0.897, just short of the promise.",
                    "惜しいです。そこでは適合率が 0.897 で、わずかに届きません。",
                ),
            ),
            (
                0.9,
                Phrase(
                    "That keeps the promise, but so does a lower threshold, which catches more "
                    "spam.",
                    "約束は守れますが、もっと低いしきい値でも守れて、"
                    "迷惑メールも多く見つかります。",
                ),
            ),
            (
                0.92,
                Phrase(
                    "That is the precision there. Give the threshold.",
                    "それは、その位置での適合率です。しきい値のほうを答えてください。",
                ),
            ),
        ],
        picture=lambda plots: plots.matrix(matrix(46, 4, 154, 796)),
        reveal=Phrase(
            "At 0.85 the precision is 0.92. Now look at what your slider did not show: the "
            "filter catches only 46 of the 200 spam messages. A promise about one metric is paid "
            "for in the other.",
            "しきい値 0.85 で、適合率は 0.92 です。では、"
            "スライダーでは表示しなかった再現率を見てみましょう。迷惑メール200通のうち、"
            "見つかるのは46通だけです。一方の指標についての約束は、"
            "もう一方の指標を犠牲にして守られます。",
        ),
    ),
    "bots": Choice(
        title=Phrase("Exercise 1: the video site", "練習問題1：動画サイト"),
        right="a",
        replies={
            "a": Phrase(
                "A false alarm destroys a real person's account; a missed bot can wait.",
                "誤検出すると、本物の利用者のアカウントが消えてしまいます。見逃したボットは、"
                "あとからでも対処できます。",
            ),
            "b": Phrase(
                "That catches more bots. Who else would lose their account?",
                "ボットは多く見つかります。しかし、ほかに誰がアカウントを失うでしょうか。",
            ),
            "c": Phrase(
                "That weighs both mistakes alike. Are they alike here?",
                "それでは、2種類の間違いを同じ重さで扱うことになります。"
                "この場合も同じ重さでしょうか。",
            ),
        },
        hints=[
            Phrase(
                "Bot is positive. Which mistake cannot be undone, and which way must the "
                "threshold move to make it rarer?",
                "陽性はボットです。取り返しがつかないのはどちらの間違いで、"
                "それを減らすにはしきい値をどちらへ動かせばよいでしょうか。",
            ),
        ],
        reveal=Phrase(
            "False alarms cost most, so lean to precision with a high threshold. If a flag only "
            "brought up a puzzle to solve, the same classifier would deserve a low one. The "
            "threshold depends on what happens after the flag.",
            "誤検出の損失が大きいので、しきい値を高くして適合率を優先します。"
            "陽性と判定されても確認用のパズルが出るだけなら、"
            "同じ分類器でも低いしきい値が適切です。しきい値は、"
            "判定のあとに何が起こるかで決まります。",
        ),
    ),
    "welds": Value(
        title=Phrase("Exercise 2: the welds", "練習問題2：溶接の検査"),
        right=4 / 7,
        hints=[
            Phrase(
                "First choose the threshold. Which weld decides how high it can be?",
                "まず、しきい値を決めます。どこまで高くできるかは、"
                "どの溶接箇所で決まるでしょうか。",
            ),
            Phrase(
                "The threshold is the lowest score of a cracked weld. Every weld at or above it "
                "is opened.",
                "しきい値は、ひびのある箇所のうち最も低いスコアです。それ以上の箇所は、"
                "すべて開けて調べます。",
            ),
            Phrase(
                "At a threshold of 35, only the last weld stays shut. Divide the cracked welds "
                "by those opened.",
                "しきい値が35なら、開けずに済むのは最後の1か所だけです。ひびのある数を、"
                "開けた数で割ります。",
            ),
        ],
        mistakes=[
            (
                4 / 6,
                Phrase(
                    "Two welds score 35, and no threshold can flag one without the other.",
                    "スコア35の箇所は2つあります。しきい値では、"
                    "その片方だけを選ぶことはできません。",
                ),
            ),
            (
                4 / 8,
                Phrase(
                    "That opens every weld. A higher threshold misses no crack either.",
                    "それは、すべてを開けた場合です。もっと高いしきい値でも、見逃しは出ません。",
                ),
            ),
            (
                3 / 5,
                Phrase(
                    "That leaves the cracked weld that scores 35. A score equal to the threshold "
                    "is flagged.",
                    "スコア35のひびを見逃しています。しきい値と等しいスコアも陽性です。",
                ),
            ),
            (
                1,
                Phrase(
                    "That is the recall. The question is about the welds that are opened.",
                    "それは再現率です。この問いの対象は、開けて調べた箇所です。",
                ),
            ),
            (
                35,
                Phrase(
                    "That is the right threshold. Now, what share of the opened welds are cracked?",
                    "しきい値はそれで合っています。では、開けた箇所のうち、"
                    "ひびのある割合はいくつでしょうか。",
                ),
            ),
        ],
        picture=lambda plots: plots.examples(CRACKED, SOUNDINGS >= 35, SOUNDINGS),
        reveal=Phrase(
            "Recall must be 1, so the threshold can be no higher than 35. That opens 7 welds, of "
            "which 4 are cracked. The one hardest positive sets the price of missing nothing. A "
            "score need not lie between 0 and 1: only the order matters.",
            "再現率を1にするには、しきい値は35以下でなければなりません。"
            "すると7か所を開けることになり、ひびがあるのは4か所です。見逃しをなくす代償は、"
            "いちばん見つけにくい正例1つで決まります。なお、"
            "スコアは0から1の範囲でなくてもかまいません。大事なのは順序だけです。",
        ),
    ),
}

RETIRED: dict[str, Question] = {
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
}
