"""Answers for 12_groups_and_shift."""

from typing import Any

import numpy as np

from ..counts import Counts
from ..labels import Array, count_outcomes
from ..text import Phrase
from . import slips
from .questions import Choice, Function, Question, Value
from .slips import arrays, matrix

CLINIC, POSTS = matrix(96, 88, 24, 792), matrix(240, 60, 200, 19_800)
PATIENTS = arrays(
    y_true=[1, 1, 1, 0, 1, 1, 0, 0, 0, 1, 1, 0], y_pred=[1, 0, 1, 1, 0, 1, 1, 1, 1, 0, 0, 1]
)
PATIENTS["groups"] = np.array(list("aaaabbbbcdba"))


def _within(y_true: Array, y_pred: Array, chosen: Array, metric: str = "recall") -> Any:
    if not chosen.any():
        return np.nan
    return getattr(Counts(**count_outcomes(y_true[chosen], y_pred[chosen])), metric)


QUESTIONS: dict[str, Question] = {
    "warm_up": Value(
        title=Phrase("Warm-up: a positive result", "復習：陽性と判定されたら"),
        right=CLINIC.precision,
        hints=[
            Phrase(
                "Imagine 1,000 patients, and count.",
                "患者が1,000人いるとして、人数を数えてみましょう。",
            ),
            Phrase(
                "120 are ill and 880 are well. How many of each test positive?",
                "病気の人は120人、健康な人は880人です。それぞれ何人が陽性になるでしょうか。",
            ),
            Phrase(
                "96 of the ill and 88 of the well test positive. Divide the ill ones by both.",
                "陽性になるのは、病気の96人と健康な88人です。病気の人数を、その合計で割ります。",
            ),
        ],
        mistakes=[
            (CLINIC.recall, slips.ONLY_RECALL),
            (
                0.8 / 0.9,
                Phrase(
                    "That supposes as many ill patients as well ones.",
                    "それは、病気の人と健康な人が同じ人数の場合の値です。",
                ),
            ),
            (
                96 / 196,
                Phrase(
                    "You took 10% of everybody. Only the well can be false positives.",
                    "全員の10%を数えています。偽陽性になるのは健康な人だけです。",
                ),
            ),
        ],
        reveal=Phrase(
            "96 of the 184 positives are ill. Precision depends on the prevalence as much as on "
            "the test, and most of this lesson follows from that.",
            "陽性の184人のうち、病気なのは96人です。適合率は、"
            "検査の性能だけでなく有病率にも左右されます。このレッスンの話の多くは、"
            "ここから出てきます。",
        ),
    ),
    "hidden": Choice(
        title=Phrase("Guess: the smaller hospital", "まず考える：小さい病院"),
        is_guess=True,
        right="c",
        replies={
            "a": Phrase(
                "Nothing makes the 20 misses spread evenly.",
                "見逃した20人が、均等に散らばっているとは限りません。",
            ),
            "b": Phrase(
                "There were 20 misses. How many of them could be at the smaller hospital?",
                "見逃したのは20人です。そのうち小さい病院の患者は、最大で何人でしょうか。",
            ),
            "c": Phrase(
                "All 20 misses could be its 20 patients.",
                "見逃した20人全員が、小さい病院の患者かもしれません。",
            ),
        },
        picture=lambda plots: plots.bars(
            {
                "large": matrix(180, 0, 0),
                "small": matrix(0, 0, 20),
                "large + small": matrix(180, 0, 20),
            },
            "recall",
        ),
        reveal=Phrase(
            "A model that is perfect at one hospital and finds nobody at the other has a recall "
            "of 0.9 too. **A total is mostly about the largest group.**",
            "一方の病院では完璧で、もう一方では1人も見つけられないモデルでも、全体の再現率は 0.9 "
            "になります。**全体の成績は、いちばん大きいグループの成績でほぼ決まります**。",
        ),
    ),
    "one_group": Function(
        title=Phrase("Write one group's recall", "グループの再現率の関数"),
        right=lambda y_true, y_pred, groups, name: _within(y_true, y_pred, groups == name),
        inputs=[PATIENTS | {"name": name} for name in "abcd"],
        code="""
            ill = (groups == name) & (y_true == 1)
            if ill.sum() == 0:
                return np.nan
            return (ill & (y_pred == 1)).sum() / ill.sum()
        """,
        hints=[
            Phrase(
                "Which patients are in the denominator? They meet two conditions.",
                "分母に入るのは、どの患者でしょうか。条件は2つあります。",
            ),
            Phrase(
                "Make a mask of those who are in the group and ill. Count it, then count those "
                "of them who were flagged.",
                "そのグループの病気の人を表すマスクを作ります。その人数と、"
                "そのうち陽性とされた人数を数えます。",
            ),
            Phrase(
                "Start with ill = (groups == name) & (y_true == 1). Divide the count of ill & "
                "(y_pred == 1) by the count of ill, unless that is 0.",
                "まず ill = (groups == name) & (y_true == 1) とします。ill の人数が0でなければ、"
                "ill & (y_pred == 1) の人数をそれで割ります。",
            ),
        ],
        mistakes=[
            (
                lambda y, said, groups, name: _within(y, said, groups == name, "precision"),
                slips.PRECISION_FOR_RECALL,
            ),
            (
                lambda y, said, groups, name: _within(y, said, groups == name, "accuracy"),
                slips.ACCURACY,
            ),
            (
                lambda y, said, groups, name: _within(y, said, y >= 0),
                Phrase(
                    "That is the recall of all the groups together. Use groups and name.",
                    "それは全グループを合わせた再現率です。groups と name を使いましょう。",
                ),
            ),
            (
                lambda y, said, groups, name: (y & said & (groups == name)).sum() / y.sum(),
                Phrase(
                    "You divided by the ill of every group. Use this group's alone.",
                    "すべてのグループの病気の人数で割っています。"
                    "このグループの人数だけで割りましょう。",
                ),
            ),
        ],
        reveal=Phrase(
            "It is the same recall, on fewer rows. Any metric can be split like this, by "
            "anything that you know about the examples.",
            "対象の行が減っただけで、いつもの再現率です。どんな指標でも、"
            "データについてわかっている属性ごとに、同じように分けられます。",
        ),
    ),
    "three_gaps": Choice(
        title=Phrase("Guess: three gaps", "まず考える：3つの差"),
        is_guess=True,
        right="b",
        replies={
            "a": Phrase(
                "That raises the village's precision. What does it do to the village's recall?",
                "村の適合率は上がります。では、村の再現率はどうなるでしょうか。",
            ),
            "b": Phrase(
                "Close one gap, and another opens.", "1つの差をなくすと、別の差が開きます。"
            ),
            "c": Phrase(
                "That lowers the town's precision, by way of many more false alarms there.",
                "町の適合率は下がりますが、それは町の誤検出が大きく増えるからです。",
            ),
        },
        reveal=Phrase(
            "Think of the warm-up: the recall, the false positive rate and the prevalence "
            "together fix the precision. If the first two are equal and the prevalence is not, "
            "**the precision must differ**. Only a test with no false alarms escapes. It is "
            "arithmetic, and not a fault that more training would mend.",
            "復習の問題を思い出してください。再現率、偽陽性率、有病率が決まれば、"
            "適合率も決まります。最初の2つが同じで有病率が違えば、"
            "**適合率は必ず違う値になります**。例外は、誤検出がまったくない検査だけです。"
            "これは計算上の必然で、学習を重ねれば直る欠陥ではありません。",
        ),
    ),
    "stand_for": Value(
        title=Phrase("The weight of a negative", "負例の重み"),
        right=99,
        hints=[
            Phrase(
                "How many negatives are there in the world?", "現場には、負例が何件あるでしょうか。"
            ),
            Phrase(
                "The 500 labelled negatives share all the world's negatives between them.",
                "ラベルをつけた500件の負例が、現場の負例すべてを代表します。",
            ),
            Phrase(
                "The world has 50,000 − 500 negatives. Divide that by the 500 in the sample.",
                "現場の負例は 50,000 − 500 件です。これを、集めた500件で割ります。",
            ),
        ],
        mistakes=[
            (
                100,
                Phrase(
                    "Nearly: not all of the 50,000 are negatives.",
                    "惜しいです。50,000件のすべてが負例というわけではありません。",
                ),
            ),
            (
                0.99 / 0.5,
                Phrase(
                    "That would suit positives of weight 0.02. Here their weight is 1.",
                    "正例の重みを 0.02 とするなら、その値です。ここでは、正例の重みは1です。",
                ),
            ),
            (
                98,
                Phrase(
                    "Each stands for itself too.",
                    "代表する件数には、そのデータ自身の1件も含めます。",
                ),
            ),
            (
                1 / 99,
                Phrase(
                    "That is the share that was labelled. Each stands for more than one.",
                    "それは、ラベルをつけた割合です。1件が代表するのは、1件より多いはずです。",
                ),
            ),
        ],
        reveal=Phrase(
            "The sample's 50 false alarms stand for 4,950 in the world, beside 450 true "
            "positives. That is where the precision went.",
            "テストデータでの50件の誤検出は、現場では4,950件にあたります。"
            "真陽性は450件のままです。適合率が下がるのは、このためです。",
        ),
    ),
    "harm": Choice(
        title=Phrase("Exercise 1: the health board", "練習問題1：保健所の方針"),
        right="a",
        replies={
            "a": Phrase(
                "It is the chance that an ill person is found.",
                "病気の人が見つけてもらえる確率だからです。",
            ),
            "b": Phrase(
                "That is about the well, who risk only a harmless second test.",
                "それは健康な人についての率です。健康な人は、負担のない再検査を受けるだけです。",
            ),
            "c": Phrase(
                "That is how far a positive result can be trusted. If the village raises its "
                "threshold to close that gap, what happens to its ill?",
                "それは、陽性の結果がどれだけ信用できるかです。"
                "村のしきい値を上げてその差をなくすと、村の病気の人はどうなるでしょうか。",
            ),
        },
        hints=[
            Phrase(
                "Which rate has the ill people as its denominator?",
                "分母が病気の人である率はどれでしょうか。",
            )
        ],
        reveal=Phrase(
            "The board keeps the recalls equal, and tells the villagers that a positive result "
            "there is more often a false alarm. If a positive result led straight to a risky "
            "operation, the other two gaps would matter far more.",
            "保健所は再現率をそろえたうえで、"
            "村では陽性が誤検出であることが多いと説明することになります。"
            "もし陽性になるとすぐ危険な手術をするのなら、ほかの2つの差がずっと重要になります。",
        ),
    ),
    "posts": Value(
        title=Phrase("Exercise 2: the website's filter", "練習問題2：サイトのフィルター"),
        right=POSTS.recall,
        hints=[
            Phrase(
                "The moderators read only some of the posts that were let through. How many did "
                "the filter miss in all?",
                "担当者が読んだのは、検出されなかった投稿の一部だけです。"
                "見逃しは全部で何件ありそうでしょうか。",
            ),
            Phrase(
                "The 500 stand for 20,000, so each has a weight of 40. The flagged posts have a "
                "weight of 1.",
                "500件が20,000件を代表するので、重みは40です。検出された投稿の重みは1です。",
            ),
            Phrase(
                "TP is 240, and FN is about 5 × 40. Work out the recall from those.",
                "TP は240、FN はおよそ 5 × 40 です。ここから再現率を求めます。",
            ),
        ],
        mistakes=[
            (
                240 / 245,
                Phrase(
                    "That counts only the 5 misses that somebody happened to read.",
                    "たまたま読まれた5件の見逃ししか数えていません。",
                ),
            ),
            (POSTS.precision, slips.PRECISION_FOR_RECALL),
        ],
        picture=lambda plots: plots.matrix(POSTS, highlight="recall"),
        reveal=Phrase(
            "The 5 misses stand for about 200, so the filter catches little more than half, "
            "where the raw counts say 98%. This sample was drawn by the prediction and not by "
            "the truth, so here it is the recall that is flattered. And the estimate rests on "
            "five posts: read more before you quote it.",
            "5件の見逃しは約200件にあたるので、見つけたのは半分強です。"
            "件数をそのまま使うと98%に見えてしまいます。"
            "今回は正解ではなく予測で分けてデータを集めたので、"
            "実際よりよく見えるのは再現率のほうです。なお、この見積もりの根拠は5件だけです。"
            "報告する前に、もっと読んで確かめましょう。",
        ),
    ),
}
