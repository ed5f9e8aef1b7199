"""Answers for 08_your_own_data, on the sample file."""

import numpy as np

from ..text import Phrase
from .questions import Choice, Function, Question, Value
from .slips import arrays, matrix

AT_HALF, AT_CHEAPEST = matrix(13, 5, 11, 171), matrix(22, 44, 2, 132)
TUMOURS, ALARM = matrix(179, 21, 33, 336), matrix(27, 4, 3, 396)
LOW, HIGH = ALARM.interval("recall")
BEFORE, AFTER = (cm.cost(fp_cost=1, fn_cost=10) for cm in (AT_HALF, AT_CHEAPEST))
OTHER_CLASS = Phrase(
    "That metric is about the positive class, and now the other class is positive.",
    "その指標は陽性のクラスについての成績です。陽性が入れ替われば、値も変わります。",
)
ONE_COST = Phrase(
    "That is the cost at one threshold. Subtract the new cost from the old.",
    "それは片方のしきい値での総コストです。変更前から変更後を引きましょう。",
)

QUESTIONS: dict[str, Question] = {
    "warm_up": Value(
        title=Phrase("Warm-up: the cost to report", "復習：報告する総コスト"),
        right=15 + 4 * 8,
        mistakes=[
            (
                14 + 4 * 5,
                Phrase(
                    "That is the right threshold, but its cost on the data that chose it, which "
                    "flatters it.",
                    "しきい値は合っていますが、それは選ぶのに使ったデータでの総コストで、"
                    "実力よりよく見えます。",
                ),
            ),
            (
                27 + 4 * 4,
                Phrase(
                    "That is the cheapest threshold on the test data. The test data may play no "
                    "part in choosing.",
                    "それは、テストデータで最も安いしきい値の値です。テストデータは、"
                    "しきい値選びには使えません。",
                ),
            ),
            (
                15 + 8,
                Phrase(
                    "That counts the mistakes. Price each one.",
                    "それは間違いの件数です。それぞれにコストをかけましょう。",
                ),
            ),
        ],
        hints=[
            Phrase(
                "There are two steps, choosing and reporting, and each has its own data.",
                "「選ぶ」と「報告する」の2段階があり、使うデータがそれぞれ違います。",
            ),
            Phrase(
                "Work out FP + 4 × FN on the validation data for each row, and keep the cheapest "
                "row.",
                "各行について検証データの FP + 4 × FN を求め、最も安い行を選びます。",
            ),
            Phrase(
                "The validation costs are 38, 34 and 49, so take the middle row. Now price its "
                "test counts.",
                "検証データでの総コストは 38、34、49 なので、真ん中の行を選びます。"
                "その行のテストデータの個数で、総コストを求めましょう。",
            ),
        ],
        reveal=Phrase(
            "Validation chooses 0.4, at a cost of 34. You report its test cost, 47, although "
            "another row would have looked better there.",
            "検証データでは、総コストが34の 0.4 が選ばれます。報告するのは、"
            "そのテストデータでの総コスト47です。テストデータではもっとよく見える行があっても、"
            "選び直しません。",
        ),
    ),
    "wrong_label": Choice(
        title=Phrase("Guess: the wrong label", "まず考える：ラベルの取り違え"),
        is_guess=True,
        right="c",
        replies={
            "a": OTHER_CLASS,
            "b": Phrase(
                "Recall would now be the share of good parts that were passed.",
                "再現率は、良品を良品と判定した割合に変わってしまいます。",
            ),
            "c": Phrase(
                "A right call is right whichever class is called positive.",
                "どちらを陽性と呼んでも、当たった判定は当たったままです。",
            ),
        },
        reveal=Phrase(
            "Only accuracy is the same in both rows. With the wrong label, recall is a splendid "
            "0.972, and nothing warns you. With the right one it is 0.542: the camera misses "
            "nearly half of the defects.",
            "2つの行で同じなのは正解率だけです。ラベルを取り違えると、再現率は 0.972 "
            "という立派な値になり、警告も出ません。正しいラベルでは 0.542 で、"
            "このカメラは不良品の半分近くを見逃しています。",
        ),
    ),
    "baseline": Value(
        title=Phrase("With no camera", "カメラがない場合"),
        right=AT_HALF.always_negative().accuracy,
        mistakes=[
            (
                AT_HALF.prevalence,
                Phrase(
                    "That is the error rate. Accuracy counts the right calls.",
                    "それは誤答率です。正解率は、当たった判定の割合です。",
                ),
            ),
            (
                171 / 200,
                Phrase(
                    "The good parts that the camera flagged would be passed too.",
                    "カメラがなければ、不良品と判定されていた良品も通すことになります。",
                ),
            ),
            (
                182 / 200,
                Phrase(
                    "You counted the parts predicted ok. Count those that actually are.",
                    "良品と予測された部品を数えています。実際の良品を数えましょう。",
                ),
            ),
        ],
        hints=[
            Phrase(
                "With no camera, every part is passed. For which parts is that the right call?",
                "カメラがなければ、すべての部品を通します。それが正しい判定になるのは、"
                "どの部品でしょうか。",
            ),
            Phrase(
                "It is right for every part that really is ok, whatever the camera said about it.",
                "カメラの判定にかかわらず、実際に良品である部品すべてです。",
            ),
            Phrase(
                "The good parts are the 171 true negatives and the 5 false positives. Divide "
                "them by all the parts.",
                "良品は、真陰性の171個と偽陽性の5個です。その合計を、部品の総数で割ります。",
            ),
        ],
        reveal=Phrase(
            "176 of the 200 parts are good, so doing nothing scores 0.88, and the camera adds "
            "only four points. `baselines=True` puts these rows into any comparison.",
            "200個のうち176個は良品なので、何もしなくても正解率は 0.88 です。"
            "カメラの上乗せは4ポイントしかありません。`baselines=True` を指定すると、"
            "比較の表にこれらの行が加わります。",
        ),
    ),
    "five_of_five": Choice(
        title=Phrase("Guess: five out of five", "まず考える：5人中5人"),
        is_guess=True,
        right="d",
        replies={
            "a": Phrase(
                "A test whose flags are right 80% of the time gets 5 of 5 in one try out of three.",
                "陽性の判定が80%しか当たらない検査でも、3回に1回は5人全員を当てます。",
            ),
            "b": Phrase(
                "The 95% says how often the method works. It is not the interval's end.",
                "95%は、区間が本当の値を含む割合で、区間の下端ではありません。",
            ),
            "c": Phrase(
                "Even a true precision of 0.7 gives 5 of 5 in one try out of six.",
                "本当の適合率が 0.7 でも、6回に1回は5人全員が当たります。",
            ),
            "d": Phrase(
                "Five people are too few to rule out a mediocre test.",
                "5人だけでは、平凡な検査である可能性を否定できません。",
            ),
        },
        picture=lambda plots: plots.intervals(
            {"5/5": matrix(5, 0, 5, 990), "30/35": matrix(30, 5, 15, 50)}, "precision"
        ),
        reveal=Phrase(
            "A perfect 5 of 5 fits any true precision from 0.566 to 1. The eggs' 30 of 35 looks "
            "worse, and yet its interval stops higher, at 0.706. **A perfect result on a few "
            "examples promises little.**",
            "5人中5人という満点でも、本当の適合率は 0.566 "
            "から1までのどこであってもおかしくありません。卵の35個中30個は見劣りしますが、下端は "
            "0.706 で、こちらのほうが上です。**少ないデータでの満点は、あまり当てになりません**。",
        ),
    ),
    "narrower": Choice(
        title=Phrase("A narrower interval", "信頼区間を狭くする"),
        right="b",
        replies={
            "a": Phrase(
                "Good parts are negatives. Do they appear in recall's formula?",
                "良品は負例です。負例は再現率の式に出てくるでしょうか。",
            ),
            "b": Phrase(
                "Recall's denominator is the actual positives, so only they narrow it.",
                "再現率の分母は実際の陽性の数なので、区間を狭くできるのは正例だけです。",
            ),
            "c": Phrase(
                "The interval would look narrower, but copies tell you nothing new.",
                "見かけの区間は狭くなりますが、コピーからは新しい情報が得られません。",
            ),
        },
        hints=[
            Phrase(
                "Write recall as a fraction. Which of these adds new examples below the line?",
                "再現率を分数で書いてみましょう。分母に新しいデータが加わるのは、どれでしょうか。",
            ),
        ],
        picture=lambda plots: plots.intervals(
            {"13/24": AT_HALF, "67/124": matrix(67, 5, 57, 171)}, "recall"
        ),
        reveal=Phrase(
            "The file has 200 rows, but recall rests on its 24 defects alone. With 100 more, "
            "found at the same rate, the interval is less than half as wide. **What narrows an "
            "interval is the count in the metric's denominator.** (Parts picked for being "
            "defective change the prevalence, so leave them out of precision and accuracy.)",
            "ファイルは200行ありますが、再現率の根拠は不良品の24個だけです。"
            "100個を追加して同じ割合で見つかれば、区間の幅は半分以下になります。"
            "**区間の幅を決めるのは、"
            "その指標の分母の個数です**（不良品だけを追加すると正例の割合が変わるので、"
            "適合率や正解率の計算には含めません）。",
        ),
    ),
    "cross_validation": Value(
        title=Phrase("Run a cross-validation", "交差検証をする"),
        right=[1, TUMOURS.recall],
        names=["seen", "unseen"],
        within=0.001,
        mistakes=[
            (
                [1, TUMOURS.specificity],
                Phrase(
                    "That is the share of benign tumours that were recognised. Malignant is 0, "
                    "so pass pos_label=0.",
                    "それは、良性を良性と判定した割合です。悪性は0なので、pos_label=0 "
                    "を指定します。",
                ),
            ),
            (
                [1, TUMOURS.precision],
                Phrase(
                    "That is the precision. Ask for the recall, and give the truth as the first "
                    "argument.",
                    "それは適合率です。再現率を求め、1つ目の引数には正解を渡しましょう。",
                ),
            ),
            (
                [1, TUMOURS.accuracy],
                Phrase(
                    "That is the accuracy. The question is about the malignant tumours alone.",
                    "それは正解率です。この問いの対象は、悪性の腫瘍だけです。",
                ),
            ),
            (
                [1, 1],
                Phrase(
                    "Both come from tumours that the model learned from. For unseen, get the "
                    "predictions from cross_val_predict.",
                    "どちらも、学習に使った腫瘍での成績です。unseen の予測は、cross_val_predict "
                    "で求めます。",
                ),
            ),
        ],
        hints=[
            Phrase(
                "Make two arrays of predictions, and take the recall of each. Which label is "
                "malignant?",
                "予測の配列を2つ作り、それぞれの再現率を求めます。"
                "悪性のラベルはどちらだったでしょうか。",
            ),
            Phrase(
                "The predictions are nearest.fit(sizes, kind).predict(sizes) and "
                "cross_val_predict(nearest, sizes, kind, cv=5).",
                "予測は、nearest.fit(sizes, kind).predict(sizes) と cross_val_predict(nearest, "
                "sizes, kind, cv=5) です。",
            ),
            Phrase(
                "Put each of those two arrays in place of the dots in pk.recall_score(kind, …, "
                "pos_label=0).",
                "2つの配列を、それぞれ pk.recall_score(kind, …, pos_label=0) "
                "の「…」の位置に入れます。",
            ),
        ],
        picture=lambda plots: plots.bars({"seen": matrix(212, 0, 0, 357), "unseen": TUMOURS}),
        reveal=Phrase(
            "On tumours that it has seen, the model is perfect, because each one's nearest "
            "neighbour is itself. On unseen ones it finds 179 of 212 and misses 33 cancers. "
            "Before you trust a file of predictions, **ask whether the model learned from those "
            "rows**.",
            "学習に使った腫瘍では満点です。いちばん近い腫瘍が、自分自身だからです。"
            "初めて見る腫瘍では、212個中179個しか見つけられず、33個のがんを見逃します。"
            "予測のファイルを信用する前に、"
            "**その行がモデルの学習に使われていないか**を確かめましょう。",
        ),
    ),
    "pool_or_average": Choice(
        title=Phrase("Guess: pool or average", "まず考える：合算か平均か"),
        is_guess=True,
        right="a",
        replies={
            "a": Phrase(
                "The first fold's perfect score rests on a single flag.",
                "最初のフォールドの満点は、たった1件の判定によるものです。",
            ),
            "b": Phrase(
                "How many flags stand behind the first fold's perfect score?",
                "最初のフォールドの満点は、何件の陽性判定にもとづいているでしょうか。",
            ),
            "c": Phrase(
                "They would be if every fold flagged equally many. Do these?",
                "陽性の判定の数がどのフォールドでも同じなら、等しくなります。"
                "この例ではどうでしょうか。",
            ),
        },
        reveal=Phrase(
            "The average is (1 + 0.4 + 0.357) / 3 = 0.586, and gives the first fold's one lucky "
            "flag a third of the vote. The pooled 12 / 30 = 0.4 counts each flag once. With "
            "other folds the average can be the lower one.\n`cross_val_predict` led us to the "
            "pooled value, and so does adding matrices with `+`. scikit-learn's "
            "`cross_val_score(…).mean()` averages.",
            "平均は (1 + 0.4 + 0.357) / 3 = 0.586 で、最初のフォールドでたまたま当たった1件が、"
            "全体の3分の1の重みを持ちます。合算の 12 / 30 = 0.4 は、"
            "陽性の判定を1件ずつ対等に数えます。フォールドによっては、"
            "平均のほうが低くなることもあります。\n`cross_val_predict` の予測から求めた値や、"
            "混同行列を `+` で足して求めた値は合算です。scikit-learn の "
            "`cross_val_score(…).mean()` は平均です。",
        ),
    ),
    "smoke_alarm": Value(
        title=Phrase("Exercise 1: the smoke alarm", "練習問題1：火災報知器"),
        right=LOW,
        mistakes=[
            (
                ALARM.recall,
                Phrase(
                    "That is what the trial measured. The true value may be lower: how much "
                    "lower fits so few fires?",
                    "それは試験で測った値です。本当の値はもっと低いかもしれません。この回数なら、"
                    "どこまで低くてもおかしくないでしょうか。",
                ),
            ),
            (HIGH, Phrase("That is the high end of the interval.", "それは信頼区間の上端です。")),
            (
                ALARM.interval("precision")[0],
                Phrase(
                    "That is for the precision. The claim is about the fires, not about the "
                    "times that it rang.",
                    "それは適合率の区間です。宣伝文句の対象は、鳴った回ではなく火事のほうです。",
                ),
            ),
            (
                ALARM.interval("accuracy")[0],
                Phrase(
                    "That is for the accuracy. The trials without a fire say nothing about "
                    "catching one.",
                    "それは正解率の区間です。火のない試験からは、火事を見つける力はわかりません。",
                ),
            ),
            (
                matrix(27, 4, 30).interval("recall")[0],
                Phrase(
                    "FN is the fires that were missed, not all of the fires.",
                    "FN は火事の総数ではなく、見逃した火事の数です。",
                ),
            ),
        ],
        hints=[
            Phrase(
                "Which metric is the claim about? Another trial would give another value of it.",
                "宣伝文句は、どの指標についてのものでしょうか。試験をやり直せば、"
                "その値は変わります。",
            ),
            Phrase(
                "You need the low end of the recall's interval. Put the four counts into a "
                "pk.ConfusionMatrix.",
                "必要なのは、再現率の信頼区間の下端です。4つの個数から pk.ConfusionMatrix "
                "を作りましょう。",
            ),
            Phrase(
                "Take the first number of "
                'pk.ConfusionMatrix(tp=27, fp=4, fn=3, tn=396).interval("recall").',
                'pk.ConfusionMatrix(tp=27, fp=4, fn=3, tn=396).interval("recall") '
                "の1つ目の数を答えます。",
            ),
        ],
        picture=lambda plots: plots.intervals(ALARM, ["accuracy", "recall"]),
        reveal=Phrase(
            "The measured recall is 0.9, but 30 fires fit a true recall as low as 0.744. The "
            "trial does not support “at least 85%”, and does not refute it either. The 400 meals "
            "make accuracy look certain, and tell you nothing about fires.",
            "測った再現率は 0.9 ですが、火事が30回だけでは、本当の値が 0.744 "
            "でもおかしくありません。この試験では、"
            "「85%以上」は裏づけられません（否定もできません）。"
            "調理での試験が400回もあるので正解率は確かな値に見えますが、その400回からは、"
            "火事については何もわかりません。",
        ),
    ),
    "pooled_recall": Function(
        title=Phrase("Exercise 2: pooled recall", "練習問題2：合算した再現率"),
        right=lambda tps, fns: matrix(tps.sum(), 0, fns.sum()).recall,
        inputs=[
            arrays(tps=[1, 6, 2], fns=[0, 9, 5]),
            arrays(tps=[8, 1], fns=[2, 3]),
            arrays(tps=[3, 0], fns=[1, 0]),
            arrays(tps=[0, 0], fns=[2, 1]),
            arrays(tps=[1, 0], fns=[0, 0]),
            arrays(tps=[1, 1], fns=[2, 0]),
            arrays(tps=[0, 0], fns=[0, 0]),
        ],
        mistakes=[
            (
                lambda tps, fns: np.mean(tps / (tps + fns)),
                Phrase(
                    "That averages the folds' recalls. Add up the counts first.",
                    "フォールドごとの再現率を平均しています。先に個数を合算しましょう。",
                ),
            )
        ],
        code="""
            positives = tps.sum() + fns.sum()
            return tps.sum() / positives if positives != 0 else np.nan
        """,
        hints=[
            Phrase(
                "Treat all the folds as one big test set. What are its TP and its FN?",
                "すべてのフォールドを、1つの大きなテストデータとみなします。その TP と FN "
                "はいくつでしょうか。",
            ),
            Phrase(
                "tps.sum() is all the positives that were found. Add up the missed ones too, and "
                "divide only once.",
                "tps.sum() が、見つけた正例の総数です。見逃した数も合計して、"
                "割り算は1回だけにします。",
            ),
            Phrase(
                "Start with positives = tps.sum() + fns.sum(). Return np.nan if that is 0, and "
                "otherwise the share of them that was found.",
                "まず positives = tps.sum() + fns.sum() とします。これが0なら np.nan を、"
                "そうでなければ、そのうち見つけた割合を返します。",
            ),
        ],
        reveal=Phrase(
            "A fold with no positives has no recall of its own, which leaves an average "
            "undefined. Pooling needs only one positive in all the folds together.",
            "正例のないフォールドでは再現率が未定義なので、平均も求められません。合算なら、"
            "全体で正例が1つでもあれば計算できます。",
        ),
    ),
}

RETIRED: dict[str, Question] = {
    "saving": Value(
        right=BEFORE - AFTER,
        hints=[
            Phrase(
                "Work out FP + 10 × FN at each of the two thresholds, then subtract.",
                "2つのしきい値それぞれで FP + 10 × FN を求め、差をとりましょう。",
            )
        ],
        mistakes=[
            (BEFORE, ONE_COST),
            (AFTER, ONE_COST),
            (
                AFTER - BEFORE,
                Phrase(
                    "The sign is reversed. Subtract the new cost from the old.",
                    "符号が逆です。変更前から変更後を引きましょう。",
                ),
            ),
            (
                90,
                Phrase(
                    "That is the saving on misses alone. The extra false alarms cost something.",
                    "それは見逃しが減った分だけです。増えた誤検出にもコストがかかります。",
                ),
            ),
        ],
    ),
}
