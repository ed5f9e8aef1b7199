"""Answers for 09_is_it_better."""

from math import comb
from typing import Any

import numpy as np

from ..comparison import Difference, difference
from ..intervals import examples_needed
from ..labels import Array
from ..metrics import f1_score
from ..text import Phrase, _
from .questions import Choice, Function, Question, Value
from .slips import arrays, matrix

CAMERA = matrix(36, 9, 19)
ONE_SIDE = sum(comb(18, heads) for heads in range(14, 19)) / 2**18
FRAUDS = examples_needed(0.8, margin=0.04)
SIX = arrays(y_true=[1, 0, 1, 1, 0, 1], a=[1, 1, 1, 0, 0, 1], b=[0, 0, 1, 1, 1, 0])


def _split(only_new: int, only_old: int) -> Difference:
    """950 right against 940, with the disagreements split in this way."""
    boxes = [950 - only_new, only_new, only_old, 50 - only_old]
    truth = np.arange(1000) % 2
    new, old = (
        np.where(np.repeat(x, boxes), truth, 1 - truth) for x in ([1, 1, 0, 0], [1, 0, 1, 0])
    )
    return difference(truth, new, old, "accuracy")


def _two_stories(plots: Any) -> Any:
    story = Phrase("mends {mended}, breaks {broken}", "改善{mended}件・悪化{broken}件")
    splits = {_(story, mended=x, broken=y): _split(x, y) for x, y in [(10, 0), (50, 40)]}
    return plots.difference(splits)


def _gap(y_true: Array, a: Array, b: Array, rows: Any) -> Any:
    return f1_score(y_true[rows], a[rows]) - f1_score(y_true[rows], b[rows])


def _winner_s_luck(plots: Any) -> Any:
    accuracies = np.random.RandomState(0).binomial(200, 0.8, size=(2000, 20)) / 200
    return plots.experiments.best_of_many(accuracies.max(axis=1), 0.8)


QUESTIONS: dict[str, Question] = {
    "warm_up": Value(
        title=Phrase("Warm-up: the camera", "復習：カメラの F1"),
        right=CAMERA.f1,
        hints=[
            Phrase("Find TP, FP and FN first.", "まず TP、FP、FN を求めましょう。"),
            Phrase(
                "F1 is 2TP / (2TP + FP + FN). The false alarms are the flagged parts that were "
                "sound.",
                "F1 は 2TP / (2TP + FP + FN) です。誤検出は、"
                "不良品と判定された部品のうちの良品です。",
            ),
            Phrase(
                "TP is 36, FP is 45 − 36, and FN is 19. Put those into 2TP / (2TP + FP + FN).",
                "TP は36、FP は 45 − 36、FN は19です。これを 2TP / (2TP + FP + FN) に入れます。",
            ),
        ],
        mistakes=[
            (
                CAMERA.precision,
                Phrase(
                    "That is the precision. F1 counts the misses too.",
                    "それは適合率です。F1 には見逃しも入ります。",
                ),
            ),
            (
                CAMERA.recall,
                Phrase(
                    "That is the recall. F1 counts the false alarms too.",
                    "それは再現率です。F1 には誤検出も入ります。",
                ),
            ),
            (
                matrix(36, 45, 19).f1,
                Phrase(
                    "Not all 45 flags are false alarms.",
                    "不良品と判定した45個のすべてが誤検出というわけではありません。",
                ),
            ),
        ],
        reveal=Phrase(
            "With TP 36, FP 9 and FN 19, F1 is 72/100. On other parts it would have come out a "
            "little higher or lower, and that wobble is this lesson's subject.",
            "TP が36、FP が9、FN が19なので、F1 は 72/100 です。別の部品で測れば、"
            "少し高くも低くもなったでしょう。このぶれが、今回のテーマです。",
        ),
    ),
    "dip": Choice(
        title=Phrase("Guess: the lucky dip", "まず考える：くじ引き"),
        is_guess=True,
        right="c",
        replies={
            "a": Phrase(
                "On 100 examples, A's true lead is only two examples.",
                "100件では、Aの本当のリードはたった2件です。",
            ),
            "b": Phrase("Luck is stronger than that.", "運の影響は、もっと大きいのです。"),
            "c": Phrase(
                "So small a test is hardly better than a coin.",
                "これほど小さなテストは、コイン投げと大差ありません。",
            ),
        },
        reveal=Phrase(
            "The worse model wins or ties about **4 tests in 10**. A's true lead is 2 examples, "
            "and luck moves the gap by 5 or 6 either way. Watch it happen below.",
            "実力の劣るモデルが、**10回に4回くらい**は勝つか引き分けます。"
            "Aの本当のリードは2件ですが、差は運だけで5〜6件も上下するからです。"
            "下の図で確かめてみましょう。",
        ),
    ),
    "overlap": Choice(
        title=Phrase("Guess: overlapping intervals", "まず考える：重なる区間"),
        is_guess=True,
        right="a",
        replies={
            "a": Phrase(
                "The totals leave out something that matters.",
                "合計の件数からは、大事な情報が抜け落ちています。",
            ),
            "b": Phrase(
                "That would follow if each had its own test set. Here both met the same examples.",
                "別々のテストデータならそう言えます。しかし、"
                "この2つは同じデータでテストしています。",
            ),
            "c": Phrase(
                "A test can fail to show a gap that is there.",
                "差があっても、テストで見えないことはあります。",
            ),
        },
        picture=_two_stories,
        reveal=Phrase(
            "Each line is the new model's accuracy (a) minus the old one's (b). "
            "Both of these stories give 950 against 940. In the first, the new model mends 10 "
            "mistakes and makes no new one: its lead is clear of 0. In the second it mends 50 "
            "and makes 40 new ones: that could well be luck.\nThe separate intervals are the "
            "same in both. **Only the examples on which the models differ can tell them apart.**",
            "図は、新しいモデル（a）の正解率から古いモデル（b）の正解率を引いた差です。"
            "どちらの場合も、正解数は950対940です。1つ目では、新しいモデルが10件の間違いを直し、"
            "新しい間違いは0件です。このとき、差は明らかに0より大きいと言えます。2つ目では、"
            "50件を直す一方で40件を新たに間違えています。これなら、運でも十分に起こります。"
            "\n別々に求めた区間は、どちらの場合も同じです。**2つのモデルを見分ける手がかりは、"
            "答えが分かれたデータにしかありません**。",
        ),
    ),
    "boxes": Value(
        title=Phrase("The four boxes", "4つのマス"),
        right=38,
        hints=[
            Phrase(
                "Draw the four boxes. Which one does the 21 belong in?",
                "4つのマスを描いてみましょう。21件はどのマスに入るでしょうか。",
            ),
            Phrase(
                "The 21 are where only B was right. The rest of B's right answers are where both "
                "were.",
                "21件は「Bだけ正解」です。Bの正解の残りが「両方正解」です。",
            ),
            Phrase(
                "Both were right on 438 − 21 examples. Take those away from A's 455.",
                "「両方正解」は 438 − 21 件です。これをAの455件から引きます。",
            ),
        ],
        mistakes=[
            (
                17,
                Phrase(
                    "That is A's lead. A also had to make up for the examples that only B got "
                    "right.",
                    "それはAのリードです。Aは、Bだけが正解した分も取り返しているはずです。",
                ),
            ),
            (
                24,
                Phrase(
                    "That is the number that both got wrong.", "それは「両方不正解」の件数です。"
                ),
            ),
            (
                62,
                Phrase(
                    "That is all of B's mistakes, and A shared some of them.",
                    "それはBの間違いすべてです。その中には、Aも間違えたものがあります。",
                ),
            ),
            (
                59,
                Phrase(
                    "That is all the disagreements, in both directions.",
                    "それは、答えが分かれた件数の合計です。",
                ),
            ),
        ],
        reveal=Phrase(
            "Both were right on 417 and both wrong on 24, and those say nothing about which is "
            "better. The whole contest is the other 59 examples, which A wins by 38 to 21.",
            "両方正解の417件と両方不正解の24件からは、どちらがよいかはわかりません。"
            "勝負がつくのは残りの59件だけで、Aの38勝21敗です。",
        ),
    ),
    "coins": Value(
        title=Phrase("Toss the coins", "コインを投げる"),
        right=2 * ONE_SIDE,
        within=0.005,
        hints=[
            Phrase(
                "Toss one coin for each disagreement, 100,000 times, as in the code above. "
                "With few rounds the result is itself mostly luck.",
                "上のコードと同じように、答えが分かれた件数だけコインを投げることを、"
                "10万回くり返します。回数が少ないと、結果そのものが運に左右されます。",
            ),
            Phrase(
                "There are 18 coins. A result is as lopsided if either side gets 14 or more.",
                "コインは18枚です。表か裏のどちらかが14枚以上なら、"
                "今回と同じかそれ以上に偏っているといえます。",
            ),
            Phrase(
                "Use rng.binomial(18, 0.5, size=100_000), and take the mean of (heads >= 14) | "
                "(heads <= 4).",
                "rng.binomial(18, 0.5, size=100_000) で投げ、(heads >= 14) | (heads <= 4) "
                "の平均を求めます。",
            ),
        ],
        mistakes=[
            (
                ONE_SIDE,
                Phrase(
                    "That is the chance of luck in one direction only. Either model could have "
                    "been the lucky one.",
                    "片方への偏りだけを数えたときの値です。運は、"
                    "どちらのモデルにも味方することがあります。",
                ),
            ),
            (
                2 * (ONE_SIDE - comb(18, 14) / 2**18),
                Phrase(
                    "That is the value without splits of exactly 14 to 4, which count too.",
                    "ちょうど14対4の場合を除いたときの値です。その場合も数えましょう。",
                ),
            ),
            (
                0,
                Phrase(
                    "No count is both 14 or more and 4 or less. Join the two with |, which means "
                    "or.",
                    "「14以上」と「4以下」を同時に満たす枚数はありません。「または」を表す | "
                    "でつなぎます。",
                ),
            ),
            (
                4 / 18,
                Phrase(
                    "That is the loser's share of the disagreements, not the chance of such a "
                    "split.",
                    "それは負けたほうの割合で、そこまで偏る確率ではありません。",
                ),
            ),
        ],
        reveal=Phrase(
            "About 0.03. A lead of 10 is good evidence out of 18 disagreements, although the "
            "same lead out of 90 was none. For 10 to 0 the p-value is 0.002.",
            "約 0.03 です。同じ10件のリードでも、90件中なら根拠にならず、"
            "18件中ならよい根拠になります。10対0なら、p値は 0.002 です。",
        ),
    ),
    "redraw": Function(
        title=Phrase("Write one round of the bootstrap", "ブートストラップの1回分"),
        right=_gap,
        inputs=[
            SIX | arrays(rows=rows)
            for rows in (
                [0, 0, 2, 1, 3, 1],
                [3, 3, 0, 2, 2, 1],
                [1, 0, 0, 5, 4, 2],
                [2, 3, 3, 3, 0, 0],
            )
        ],
        code="""
            truth = y_true[rows]
            return pk.f1_score(truth, a[rows]) - pk.f1_score(truth, b[rows])
        """,
        hints=[
            Phrase(
                "Pick the same rows from all three arrays, then work out two F1s.",
                "3つの配列から同じ行を取り出して、F1 を2つ求めます。",
            ),
            Phrase(
                "pk.f1_score takes the truth and then the predictions. Both need [rows].",
                "pk.f1_score には、正解、予測の順に渡します。どちらにも [rows] が必要です。",
            ),
            Phrase(
                "A's part is pk.f1_score(y_true[rows], a[rows]). Subtract the same for B.",
                "Aの分は pk.f1_score(y_true[rows], a[rows]) です。"
                "Bについて同じ計算をして引きます。",
            ),
        ],
        mistakes=[
            (
                lambda y, a, b, rows: _gap(y, b, a, rows),
                Phrase(
                    "The sign is reversed. It is A's F1 minus B's.",
                    "符号が逆です。Aの F1 からBの F1 を引きます。",
                ),
            ),
            (
                lambda y, a, b, rows: _gap(y, a, b, slice(None)),
                Phrase(
                    "It uses the original test set. Pick the rows first.",
                    "元のテストデータのままです。先に rows で行を取り出しましょう。",
                ),
            ),
            (
                lambda y, a, b, rows: f1_score(y, a[rows]) - f1_score(y, b[rows]),
                Phrase(
                    "The truth must be redrawn with the predictions.",
                    "正解のラベルも、予測といっしょに選び直す必要があります。",
                ),
            ),
        ],
        reveal=Phrase(
            "Both models get **the same rows**, so a draw with many hard examples hurts both and "
            "cancels out. That makes it a paired bootstrap.\nA round is `redrawn_gap(y_true, a, "
            "b, rng.randint(n, size=n))`, for `n` examples.",
            "2つのモデルに**同じ行**を使うのがポイントです。難しいデータが多く選ばれても、"
            "両方の成績が下がるので打ち消し合います。これを、"
            "対応のあるブートストラップといいます。\nデータが `n` 件なら、`redrawn_gap(y_true, "
            "a, b, rng.randint(n, size=n))` が1回分です。",
        ),
    ),
    "twenty": Choice(
        title=Phrase("Guess: the best of twenty", "まず考える：20個のうちの最高記録"),
        is_guess=True,
        right="b",
        replies={
            "a": Phrase(
                "That is the average of the twenty. They report the luckiest.",
                "それは20個の平均です。報告されるのは、最も運のよかった1個です。",
            ),
            "b": Phrase(
                "Five points, out of nothing but choosing.",
                "選んだだけで、5ポイントも上がって見えます。",
            ),
            "c": Phrase(
                "Luck does help, but 200 examples keep it from going that far.",
                "運で上がりはしますが、200件あれば、そこまでは上がりません。",
            ),
        },
        picture=_winner_s_luck,
        reveal=Phrase(
            "Here are 2,000 simulated teams. The shortcut of reporting the best gives about 85%, "
            "and nearly every team reports more than the honest 80%. On new examples their "
            "winner falls back. It is lesson 07's rule again: **choose on one set of data, and "
            "report on another**.",
            "2,000チーム分をシミュレーションしました。"
            "最高記録を報告するという近道をすると約85%になり、"
            "ほぼすべてのチームが本当の80%より高い値を報告します。新しいデータで試せば、"
            "元に戻ります。レッスン07と同じく、"
            "**選ぶためのデータと報告するためのデータは分ける**のが原則です。",
        ),
    ),
    "payments": Value(
        title=Phrase("Exercise 1: payments to label", "練習問題1：ラベルをつける件数"),
        right=FRAUDS * 50,
        within=1000,
        hints=[
            Phrase(
                "Which metric is that, and which payments are in its denominator?",
                "これはどの指標でしょうか。その分母に入るのは、どの支払いでしょうか。",
            ),
            Phrase(
                "pk.examples_needed gives the number of frauds. How many payments come with each "
                "fraud?",
                "pk.examples_needed で求まるのは不正の件数です。不正1件につき、"
                "支払いは何件あるでしょうか。",
            ),
            Phrase(
                "Multiply pk.examples_needed(0.8, margin=0.04) by 50.",
                "pk.examples_needed(0.8, margin=0.04) を50倍します。",
            ),
        ],
        mistakes=[
            (
                FRAUDS,
                Phrase(
                    "That is far too few. Only the frauds help to measure that figure, and most "
                    "payments are honest.",
                    "少なすぎます。この割合を測るのに使えるのは不正の支払いだけで、支払いの大部分は正常です。",
                ),
            ),
        ],
        reveal=Phrase(
            "It is a recall, so it takes 383 **positives**, and they come with about 19,000 "
            "payments. When positives are rare, finding them is most of the cost of a test.",
            "再現率なので、必要なのは383件の**正例**です。それだけ集めるには、"
            "約19,000件の支払いを調べることになります。陽性がまれなときは、"
            "正例を見つけることがテストの費用の大半を占めます。",
        ),
    ),
    "chatbot": Choice(
        title=Phrase("Exercise 2: forty wordings", "練習問題2：40通りの指示文"),
        right="c",
        replies={
            "a": Phrase(
                "That p-value is for one comparison planned beforehand. How many were made?",
                "その p値は、あらかじめ決めた1回の比較のためのものです。"
                "実際には何回比べたでしょうか。",
            ),
            "b": Phrase(
                "More rounds reuse the same 300 questions, luck and all.",
                "回数を増やしても、使うのは同じ300問です。その運も、そのまま残ります。",
            ),
            "c": Phrase(
                "Luck does not follow the winner to new questions.",
                "同じ幸運は、新しい問題では続きません。",
            ),
        },
        hints=[
            Phrase(
                "If all 40 were no better than the original, how many would you expect to reach "
                "0.04 by luck?",
                "40通りがどれも元と同じ実力だとしたら、運だけで 0.04 "
                "に届くものはいくつありそうでしょうか。",
            )
        ],
        reveal=Phrase(
            "A p-value of 0.04 comes by luck once in 25 tries, and there were 40. The old "
            "questions have chosen a candidate. Only new ones can measure it.",
            "p値 0.04 は、運だけでも25回に1回は出る値で、同僚は40回試しています。"
            "これまでの問題は、候補を選ぶのに使ってしまいました。実力を測れるのは、"
            "新しい問題だけです。",
        ),
    ),
}
