"""Answers for 03_accuracy_pitfall."""

from ..text import Phrase
from . import slips
from .questions import Choice, Function, Question, Value
from .slips import COUNTS, matrix, metric

CLINIC, CARD, GOOD_TEST = matrix(21, 12, 9, 58), matrix(0, 0, 1, 999_999), matrix(9, 99, 1, 891)
SCREENING, RETEST = matrix(160, 490, 40, 9310), matrix(81, 99, 9, 891)
ODDS = Phrase(
    "You divided TP by FP. The denominator is TP + FP.",
    "TP を FP で割っています。分母は TP + FP です。",
)

QUESTIONS: dict[str, Question] = {
    "warm_up": Value(
        title=Phrase("Warm-up: a matrix with no labels", "復習：見出しのない行列"),
        right=CLINIC.precision,
        hints=[
            Phrase(
                "Label the four boxes first. PPV is another name for a metric that you know.",
                "まず4つのマスに名前をつけましょう。陽性的中率は、すでに知っている指標の別名です。",
            ),
            Phrase(
                "PPV is precision. scikit-learn's rows are the truth, and 0 comes first.",
                "陽性的中率は適合率のことです。scikit-learn では行が正解で、0が先です。",
            ),
            Phrase(
                "The right column was predicted positive: 12 wrongly and 21 rightly. Divide the "
                "right calls by the two together.",
                "右の列が陽性の予測で、外れが12人、当たりが21人です。当たった人数を、"
                "その合計で割ります。",
            ),
        ],
        mistakes=[
            (CLINIC.recall, slips.ONLY_RECALL),
            (CLINIC.accuracy, slips.ACCURACY),
            (
                58 / 70,
                Phrase(
                    "You read the top left as TP. With labels 0 and 1, scikit-learn puts TN there.",
                    "左上を TP と読んでいます。ラベルが0と1なら、scikit-learn の左上は TN です。",
                ),
            ),
            (21 / 12, ODDS),
        ],
        picture=lambda plots: plots.matrix(CLINIC, highlight="precision"),
        reveal=Phrase(
            "The positive predictive value is the precision: 21 of the 33 who were flagged.",
            "陽性的中率は適合率のことです。陽性と判定された33人のうち、21人が当たりでした。",
        ),
    ),
    "always_negative": Choice(
        title=Phrase(
            "Guess: the card that says “negative”",
            "まず考える：「陰性」のカード",
        ),
        is_guess=True,
        right="c",
        replies={
            "a": Phrase(
                "It finds nobody, but accuracy also counts the well people it gets right.",
                "病気の人は見つけられませんが、正解率には、健康な人を正しく判定した分も入ります。",
            ),
            "b": Phrase(
                "That would be a coin toss. For how many of the million is “negative” wrong?",
                "それはコイン投げの場合です。100万人のうち、「陰性」が外れるのは何人でしょうか。",
            ),
            "c": Phrase(
                "Nearly everyone is well, so “negative” is nearly always right.",
                "ほぼ全員が健康なので、「陰性」はほぼ必ず当たります。",
            ),
        },
        picture=lambda plots: plots.matrix(CARD),
        reveal=Phrase(
            "The card is wrong just once, about the one person who matters. Its accuracy is "
            "99.9999%, and its recall is 0. When one class is rare, **accuracy mostly measures "
            "how the common class is handled**.",
            "カードが間違えるのは1回だけですが、その1回で肝心の病気の人を見逃します。"
            "正解率は99.9999%、再現率は0です。一方のクラスがまれなとき、**正解率に表れるのは、"
            "ほとんど多数派のクラスの成績だけです**。",
        ),
    ),
    "always_positive": Choice(
        title=Phrase(
            "Guess: the card that says “positive”",
            "まず考える：「陽性」のカード",
        ),
        is_guess=True,
        right="b",
        replies={
            "a": Phrase(
                "Nearly, but everyone is flagged, and that includes the ill person.",
                "惜しいです。全員を陽性と判定するので、その中には病気の人も含まれます。",
            ),
            "b": Phrase(
                "A million people are flagged, and one of them is ill.",
                "100万人を陽性と判定し、そのうち1人が病気です。",
            ),
            "c": Phrase(
                "It is undefined only when nobody is flagged. This card flags everyone.",
                "未定義になるのは、陽性の判定が1つもないときだけです。"
                "このカードは全員を陽性と判定します。",
            ),
        },
        picture=lambda plots: plots.matrix(CARD.always_positive(), highlight="precision"),
        reveal=Phrase(
            "When everyone is flagged, **precision equals the prevalence**. Here that is "
            "0.0001%, but it need not be small: call all of lesson 01's eggs boiled, and your "
            "precision is 45%.",
            "全員を陽性と判定すると、**適合率は有病率と同じになります**。ここでは0.0001%ですが、"
            "いつも小さいとは限りません。レッスン01の卵をすべて「ゆで卵」と予想すれば、"
            "適合率は45%です。",
        ),
    ),
    "good_test": Choice(
        title=Phrase("Guess: a positive result", "まず考える：陽性と言われたら"),
        is_guess=True,
        right="c",
        replies={
            "a": Phrase(
                "That is the chance of a positive if you are ill: the reverse question.",
                "それは「病気の人が陽性になる確率」です。問われているのは、その逆です。",
            ),
            "b": Phrase(
                "Count them: how many of the 990 well people are also told “positive”?",
                "数えてみましょう。健康な990人のうち、「陽性」と言われるのは何人でしょうか。",
            ),
            "c": Phrase(
                "The well so outnumber the ill that most alarms are false.",
                "健康な人のほうが圧倒的に多いので、陽性の判定の大半は誤検出です。",
            ),
        },
        picture=lambda plots: plots.people(GOOD_TEST),
        reveal=Phrase(
            "The circles and the triangles were all told “positive”. One in ten of the 990 well "
            "people makes 99 false alarms, and they swamp the 9 true ones. Only 9 of those 108 "
            "people are ill: a precision of 8.3%.",
            "丸と三角が「陽性」と言われた人です。健康な990人の1割にあたる99人が誤検出となり、"
            "9人の真陽性はその中に埋もれてしまいます。"
            "陽性と言われた108人のうち病気の人は9人だけで、適合率は8.3%です。",
        ),
    ),
    "balanced_function": Function(
        title=Phrase("Write balanced accuracy", "均衡正解率の関数"),
        right=metric("balanced_accuracy"),
        inputs=[*COUNTS, {"tp": 4, "fp": 6, "fn": 4, "tn": 6}],
        code="""
            if tp + fn == 0 or tn + fp == 0:
                return np.nan
            return (tp / (tp + fn) + tn / (tn + fp)) / 2
        """,
        hints=[
            Phrase(
                "Which two counts make up the ill, and which two the well? In each pair, which "
                "is the success?",
                "病気の人はどの2つの個数の合計で、健康な人はどの2つの合計でしょうか。そのうち、"
                "正しく判定されたのはどちらでしょうか。",
            ),
            Phrase(
                "The ill are tp + fn, and the well are tn + fp. If either sum is 0, the result "
                "is undefined.",
                "病気の人は tp + fn、健康な人は tn + fp です。どちらかが0なら、結果は未定義です。",
            ),
            Phrase(
                "Start with “if tp + fn == 0 or tn + fp == 0:” and return np.nan. Then "
                "specificity is tn / (tn + fp). Add the recall to it, and halve the sum.",
                "まず「if tp + fn == 0 or tn + fp == 0:」のときに np.nan を返します。特異度は tn "
                "/ (tn + fp) です。これに再現率を足して、合計を2で割ります。",
            ),
        ],
        mistakes=[
            (metric("accuracy"), slips.ACCURACY),
            (lambda tp, fp, fn, tn: matrix(tp, fn, fp, tn).balanced_accuracy, slips.SWAPPED),
            (
                lambda tp, fp, fn, tn: tp / (tp + fn) + tn / (tn + fp),
                Phrase(
                    "That is the sum of the two. Divide it by 2.",
                    "それは2つの合計です。2で割りましょう。",
                ),
            ),
            (
                lambda tp, fp, fn, tn: tp / (tp + fn) + tn / (tn + fp) / 2,
                Phrase(
                    "Only the specificity was halved. Put brackets round the sum.",
                    "特異度だけを2で割っています。足し算をかっこで囲みましょう。",
                ),
            ),
        ],
        reveal=Phrase(
            "Specificity is TN / (TN + FP): the recall of the negative class, which "
            "`classification_report` prints in row 0. Each class is divided by its own size, so "
            "it no longer matters which is larger.",
            "特異度は TN / (TN + FP) です。陰性クラスの再現率にあたり、`classification_report` "
            "では0の行に表示されます。クラスごとにその人数で割るので、"
            "どちらが多いかは結果に影響しなくなります。",
        ),
    ),
    "half_false": Value(
        title=Phrase("Half the alarms are false", "陽性の半分が誤検出"),
        right=10,
        names=["n"],
        hints=[
            Phrase(
                "If half of the alarms are false, how do TP and FP compare?",
                "陽性判定の半分が誤検出のとき、TP と FP の大きさはどんな関係でしょうか。",
            ),
            Phrase(
                "Look for the prevalence at which TP and FP are equal, so that the test's "
                "precision is 0.5.",
                "TP と FP が等しくなり、この検査の適合率が 0.5 になる有病率を探しましょう。",
            ),
            Phrase(
                "TP is 0.9 of the ill, and FP is 0.1 of the well. They are equal when there are "
                "nine well people to each ill one. How many people is that in all?",
                "TP は病気の人の9割、FP は健康な人の1割です。"
                "病気の人1人に対して健康な人が9人なら、2つは等しくなります。"
                "合わせて何人でしょうか。",
            ),
        ],
        mistakes=[
            (
                2,
                Phrase(
                    "There half of the people are ill. The question is about half of the alarms.",
                    "それは、病気の人が全体の半分になる位置です。問われているのは、"
                    "陽性判定の半分です。",
                ),
            ),
            (
                9,
                Phrase(
                    "That is the well people for each ill one. The n of “1 in n” counts the ill "
                    "one too.",
                    "それは、病気の人1人あたりの健康な人の数です。「1/n」の n には、"
                    "病気の人も含めます。",
                ),
            ),
            (
                0.1,
                Phrase(
                    "That is the prevalence as a fraction. Give the n of “1 in n”.",
                    "それは有病率そのものです。「1/n」の n を答えてください。",
                ),
            ),
        ],
        reveal=Phrase(
            "At 1 in 10, a positive result is no surer than a coin toss, and for any rarer "
            "disease most alarms are false. The test never changed. **Precision belongs to a "
            "test and a crowd together**, so one that was measured in a hospital will not hold "
            "in a whole town.",
            "有病率が1/10のとき、陽性の判定は五分五分です。それよりまれな病気では、"
            "陽性の大半が誤検出になります。検査は何も変わっていません。**適合率は、"
            "検査と集団の組み合わせで決まります**。病院で測った適合率は、"
            "町全体の検診には当てはまらないのです。",
        ),
    ),
    "fraud_baseline": Value(
        title=Phrase("Exercise 1: the vendor's boast", "練習問題1：業者の宣伝"),
        right=0.997,
        hints=[
            Phrase(
                "With no detector, every payment goes through. Which baseline is that?",
                "検知システムがなければ、決済はすべて通ります。これは、"
                "どちらのベースラインにあたるでしょうか。",
            ),
            Phrase(
                "Flagging nothing is right for every honest payment. How many are there?",
                "1件も不正と判定しなければ、正常な決済については判定がすべて当たります。"
                "正常な決済は何件でしょうか。",
            ),
            Phrase(
                "20,000 − 60 payments are honest. Divide that by all the payments.",
                "正常な決済は 20,000 − 60 件です。これを決済の総数で割ります。",
            ),
        ],
        mistakes=[
            (
                0.003,
                Phrase(
                    "That is the error rate. Accuracy counts the right calls.",
                    "それは誤答率です。正解率は、当たった判定の割合です。",
                ),
            ),
            (
                0,
                Phrase(
                    "That is the recall. Accuracy also counts the true negatives.",
                    "それは再現率です。正解率には真陰性も入ります。",
                ),
            ),
            (
                0.995,
                Phrase(
                    "That is the vendor's figure. Work out the one for doing nothing.",
                    "それは業者の数字です。何もしない場合の値を求めましょう。",
                ),
            ),
        ],
        reveal=Phrase(
            "Doing nothing scores 0.997, more than the vendor's 0.995. The detector may still be "
            "useful, but its accuracy cannot show that. Ask for its precision and recall.",
            "何もしなくても 0.997 となり、業者の 0.995 を上回ります。"
            "このシステムが役に立つ可能性はありますが、正解率からは判断できません。"
            "適合率と再現率を尋ねましょう。",
        ),
    ),
    "gate": Value(
        title=Phrase("Exercise 2: the ticket gate", "練習問題2：入場ゲート"),
        right=SCREENING.precision,
        hints=[
            Phrase(
                "Which visitors is the question about? Count the two kinds who set the gate off.",
                "この問いの対象は、どの来場者でしょうか。ゲートが鳴る2種類の人を、"
                "それぞれ数えましょう。",
            ),
            Phrase(
                "It beeps at 80% of the forged tickets, and at the 5% of real ones that it does "
                "not let through.",
                "ゲートが鳴るのは、偽造チケットの80%と、"
                "本物のチケットのうち通してもらえない5%です。",
            ),
            Phrase(
                "TP is 0.8 × 200 and FP is 0.05 × 9,800. Divide TP by the two together.",
                "TP は 0.8 × 200、FP は 0.05 × 9,800 です。TP を、その合計で割ります。",
            ),
        ],
        mistakes=[
            (
                SCREENING.recall,
                Phrase(
                    "That is the chance of a beep for a forged ticket. The guard starts from the "
                    "beep.",
                    "それは、偽造チケットでゲートが鳴る確率です。係員にわかっているのは、"
                    "鳴ったということのほうです。",
                ),
            ),
            (SCREENING.accuracy, slips.ACCURACY),
            (
                160 / 660,
                Phrase(
                    "You took 5% of everybody. Only a real ticket can be a false alarm.",
                    "全員の5%を計算しています。誤検出になりうるのは、本物のチケットだけです。",
                ),
            ),
            (160 / 490, ODDS),
            (
                490 / 650,
                Phrase(
                    "That is the chance that the ticket is real.",
                    "それは、チケットが本物である確率です。",
                ),
            ),
        ],
        picture=lambda plots: plots.matrix(SCREENING, highlight="precision"),
        reveal=Phrase(
            "This is the precision. The gate beeps at 160 forged tickets and 490 real ones, so "
            "three in four of the people whom the guard stops have done nothing wrong.",
            "求めるのは適合率です。ゲートは偽造160枚と本物490枚で鳴るので、"
            "係員が呼び止める人の4人に3人は、何も悪いことをしていません。",
        ),
    ),
    "retest": Value(
        title=Phrase("Exercise 3: a second test", "練習問題3：再検査"),
        right=RETEST.precision,
        hints=[
            Phrase(
                "The second test is not taken by the whole town. Who takes it, and how many of "
                "them are ill?",
                "再検査を受けるのは町の全員ではありません。受けるのは誰で、"
                "そのうち何人が病気でしょうか。",
            ),
            Phrase(
                "Its crowd is the 90 ill and 990 well people whom the first test flagged. How "
                "many of each are flagged again?",
                "再検査を受けるのは、1回目で陽性だった病気の90人と健康な990人です。"
                "それぞれ何人が、もう一度陽性になるでしょうか。",
            ),
            Phrase(
                "TP is 0.9 × 90 and FP is 0.1 × 990. Divide TP by the two together.",
                "TP は 0.9 × 90、FP は 0.1 × 990 です。TP を、その合計で割ります。",
            ),
        ],
        mistakes=[
            (
                GOOD_TEST.precision,
                Phrase(
                    "That is the chance after one positive. The second test meets a different "
                    "crowd.",
                    "それは、陽性が1回のときの確率です。再検査は、1回目とは違う集団が受けます。",
                ),
            ),
            (
                0.81,
                Phrase(
                    "That is the chance that an ill person is flagged twice. The question is the "
                    "reverse.",
                    "それは、病気の人が2回とも陽性になる確率です。問われているのは、その逆です。",
                ),
            ),
            (
                0.99,
                Phrase(
                    "That is the chance that a well person is not flagged twice. It leaves out "
                    "how many more of them there are.",
                    "それは、健康な人が2回続けて陽性にはならない確率です。"
                    "健康な人のほうがずっと多いことが、計算に入っていません。",
                ),
            ),
            (81 / 99, ODDS),
        ],
        picture=lambda plots: plots.matrix(RETEST, highlight="precision"),
        reveal=Phrase(
            "The first test's precision is the second one's prevalence. 81 ill and 99 well "
            "people are flagged twice, so the chance has gone from 1% to 8.3% to 45%. This is "
            "why a positive screening result is followed by another test. It has to be one that "
            "makes different mistakes: a repeat that is fooled by the same people adds nothing.",
            "1回目の適合率が、再検査にとっての有病率になります。"
            "2回とも陽性になるのは病気の81人と健康な99人で、確率は1%から8.3%、"
            "そして45%へと上がりました。検診で陽性になると再検査をするのは、このためです。"
            "ただし、同じ人で同じ間違いをする検査をくり返しても、効果はありません。",
        ),
    ),
}

RETIRED: dict[str, Question] = {
    "all_boiled": Value(
        right=0.45,
        hints=[
            Phrase(
                "All 100 eggs are called boiled. How many of them really are?",
                "100個すべてをゆで卵と予想します。そのうち、本当にゆで卵なのは何個でしょうか。",
            )
        ],
        mistakes=[
            (1, slips.ONLY_RECALL),
            (
                0,
                Phrase(
                    "It is not 0: the boiled eggs are flagged too, and those calls are right.",
                    "0にはなりません。ゆで卵にも「ゆで卵」と言うので、その分は当たります。",
                ),
            ),
            (
                0.55,
                Phrase(
                    "That is the share of “boiled” calls that were wrong, not right.",
                    "それは「ゆで卵」という予想が外れた割合です。当たった割合を求めましょう。",
                ),
            ),
            (45 / 55, ODDS),
        ],
    ),
    "screening": Value(
        right=SCREENING.precision,
        hints=[
            Phrase(
                "TP is 80% of the ill. FP is the 5% of the well who are not cleared.",
                "TP は病気の人の80%です。FP は健康な人の5%です。",
            )
        ],
        mistakes=[
            (SCREENING.recall, slips.ONLY_RECALL),
            (SCREENING.accuracy, slips.ACCURACY),
            (
                160 / 660,
                Phrase(
                    "You took 5% of everybody. Only the well can be false positives.",
                    "全員の5%を計算しています。偽陽性になりうるのは、健康な人だけです。",
                ),
            ),
            (160 / 490, ODDS),
        ],
    ),
}
