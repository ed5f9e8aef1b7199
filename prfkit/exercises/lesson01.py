"""Answers for 01_eggs."""

from ..text import Phrase
from . import slips
from .questions import Choice, Function, Question, Value
from .slips import COUNTS, matrix, metric

EGGS, SCANNER = matrix(30, 5, 15, 50), matrix(33, 55, 7, 305)
OF_THE_TRAY = Phrase(
    "You divided by the whole tray. The question is about only some of the eggs.",
    "100個全体で割っています。この問いの対象は、一部の卵だけです。",
)
ODDS = Phrase(
    "You divided one box by another. The eggs that you count belong below the line too.",
    "1つのマスを別のマスで割っています。数えたい卵は、分母にも入ります。",
)

QUESTIONS: dict[str, Question] = {
    "fourth_egg": Choice(
        title=Phrase("Guess: the fourth egg", "まず考える：4個目の卵"),
        is_guess=True,
        right="b",
        replies={
            "a": Phrase(
                "The egg was positive, but the second word is what you said, not what it was.",
                "卵は陽性でしたが、「陽性・陰性」が表すのは、実際ではなく予想のほうです。",
            ),
            "b": Phrase(
                "You have found the pattern in the names.",
                "名前のつけ方の規則を、よく見抜きました。",
            ),
            "c": Phrase(
                "True would mean that the call was right.",
                "「真」がつくのは、予想が当たったときです。",
            ),
        },
        picture=lambda plots: plots.cracked_egg(said="raw", was="boiled"),
        reveal=Phrase(
            "The call was negative, and it was false: a **false negative**, FN, also called a "
            "miss.\nRead each name from the back. **Positive or negative is what you said. True "
            "or false is whether you were right.** So a false negative is an egg that was really "
            "positive.",
            "陰性という予想が外れたので、**偽陰性**（False Negative、FN）です。"
            "見逃しや取りこぼしともいいます。\n名前は後ろから読みましょう。"
            "**陽性・陰性は「何と予想したか」を、真・偽は「当たったかどうか」を表します**。"
            "つまり偽陰性の卵は、実際には陽性です。",
        ),
    ),
    "cautious": Choice(
        title=Phrase("Guess: the cautious friend", "まず考える：慎重な友だち"),
        is_guess=True,
        right="b",
        replies={
            "a": Phrase(
                "That takes saying “boiled”, which a cautious guesser rarely risks.",
                "それは「ゆで卵」と言ったときの間違いです。慎重な人は、めったにそう言いません。",
            ),
            "b": Phrase(
                "Every doubtful egg is called raw, so some boiled ones slip through.",
                "迷った卵はすべて「生卵」と言うので、ゆで卵がいくつかすり抜けます。",
            ),
            "c": Phrase(
                "The doubtful eggs are all given the same answer.",
                "迷った卵には、どれも同じ答えを出すことになります。",
            ),
        },
        picture=lambda plots: plots.tray(EGGS),
        reveal=Phrase(
            "Here are your friend's eggs, cracked and sorted. There are 15 misses and only 5 "
            "false alarms. Caution did not remove the mistakes: it moved them into another box.",
            "友だちの卵をすべて割って、結果ごとに並べました。見逃しが15個あるのに対して、"
            "誤検出は5個だけです。慎重になっても間違いは消えず、別のマスに移るだけです。",
        ),
    ),
    "precision": Value(
        title=Phrase("The lunch box", "お弁当"),
        right=EGGS.precision,
        hints=[
            Phrase(
                "Your egg is one of those called boiled. Only they matter here.",
                "もらう卵は、「ゆで卵」と予想された卵のどれかです。対象はそれだけです。",
            ),
            Phrase(
                "Frame the tray's top row. How many eggs are in it, and how many of them are "
                "boiled?",
                "図の上の行を枠で囲みましょう。卵は何個あり、そのうちゆで卵は何個ですか。",
            ),
            Phrase(
                "The top row has 30 boiled eggs and 5 raw ones. Divide the boiled ones by the "
                "whole row, with brackets round the sum.",
                "上の行には、ゆで卵が30個と生卵が5個あります。ゆで卵の数を、"
                "行全体の数で割ります。足し算はかっこで囲みましょう。",
            ),
        ],
        mistakes=[
            (
                EGGS.recall,
                Phrase(
                    "You divided by the eggs that were boiled, which gives another metric, the "
                    "recall. You choose from the eggs that were called boiled.",
                    "実際のゆで卵の数で割っています。それは再現率という別の指標です。選ぶのは、"
                    "「ゆで卵」と予想された卵の中からです。",
                ),
            ),
            (EGGS.accuracy, slips.ACCURACY),
            (30 / 100, OF_THE_TRAY),
            (
                5 / 35,
                Phrase(
                    "That is the chance that your egg is raw.",
                    "それは、もらった卵が生卵である確率です。",
                ),
            ),
            (30 / 30 + 5, slips.BRACKETS),
            (30 / 5, ODDS),
        ],
        picture=lambda plots: plots.tray(EGGS, "precision"),
        reveal=Phrase(
            "Only the top **row** matters: the 35 eggs called boiled. 30 of them were, about "
            "86%. This share, TP / (TP + FP), is the **precision**. False alarms are what lower "
            "it.",
            "関係するのは上の**行**だけ、つまり「ゆで卵」と予想した35個です。"
            "そのうち30個が当たりなので、約86%です。この割合 TP / (TP + FP) "
            "を**適合率**といいます。適合率を下げるのは誤検出です。",
        ),
    ),
    "recall": Value(
        title=Phrase("The cook", "料理人"),
        right=EGGS.recall,
        hints=[
            Phrase(
                "The cook cares about every egg that really was boiled, whatever it was called.",
                "料理人が気にするのは、何と予想されたかにかかわらず、実際のゆで卵すべてです。",
            ),
            Phrase(
                "Frame the tray's left column. How many eggs are in it, and how many of them "
                "were found?",
                "図の左の列を枠で囲みましょう。卵は何個あり、そのうち見つかったのは何個ですか。",
            ),
            Phrase(
                "30 boiled eggs were found and 15 were missed. Divide those found by the two "
                "together.",
                "見つかったゆで卵は30個、見逃したゆで卵は15個です。見つかった数を、"
                "その合計で割ります。",
            ),
        ],
        mistakes=[
            (
                EGGS.precision,
                Phrase(
                    "That is the precision, the lunch box's question. The cook also counts the "
                    "eggs that were missed.",
                    "それは適合率で、お弁当の問いの答えです。料理人にとっては、"
                    "見逃された卵も対象です。",
                ),
            ),
            (EGGS.accuracy, slips.ACCURACY),
            (30 / 100, OF_THE_TRAY),
            (
                15 / 45,
                Phrase(
                    "That is the share of boiled eggs that were missed, not found.",
                    "それは、ゆで卵のうち見逃した割合です。求めるのは見つけた割合です。",
                ),
            ),
            (30 / 30 + 15, slips.BRACKETS),
            (30 / 15, ODDS),
        ],
        picture=lambda plots: plots.tray(EGGS, "recall"),
        reveal=Phrase(
            "Now only the left **column** matters: the 45 boiled eggs. 30 were found, about 67%. "
            "This share, TP / (TP + FN), is the **recall**. Misses are what lower it.\nThe same "
            "30 eggs are on yellow as for the lunch box, and only the frame differs. The 15 "
            "missed eggs never enter precision, which is why a cautious guesser can have high "
            "precision and low recall.",
            "今度は左の**列**だけ、つまり実際のゆで卵45個が対象です。見つけたのは30個なので、"
            "約67%です。この割合 TP / (TP + FN) を**再現率**といいます。"
            "再現率を下げるのは見逃しです。\n黄色の30個はお弁当のときと同じで、"
            "違うのは枠だけです。見逃した15個は、適合率の計算にはまったく入りません。"
            "慎重な人の適合率が高く、再現率が低くなりやすいのはこのためです。",
        ),
    ),
    "shop": Value(
        title=Phrase("The shop", "お店"),
        right=1 - EGGS.npv,
        hints=[
            Phrase(
                "Which eggs reach the shop? And which of those are not what the label says?",
                "お店に並ぶのはどの卵でしょうか。そのうち、表示と中身が違うのはどれでしょうか。",
            ),
            Phrase(
                "Frame the tray's bottom row. A customer is surprised by an egg that is boiled.",
                "図の下の行を枠で囲みましょう。お客さんがびっくりするのは、ゆで卵だったときです。",
            ),
            Phrase(
                "The shop sells 15 boiled eggs and 50 raw ones. Divide the surprises by all that "
                "it sells.",
                "お店が売るのは、ゆで卵15個と生卵50個です。びっくりするお客さんの数を、"
                "売る卵の総数で割ります。",
            ),
        ],
        mistakes=[
            (
                EGGS.npv,
                Phrase(
                    "That is the share of customers who get what they paid for.",
                    "それは、表示どおりの生卵を買えたお客さんの割合です。",
                ),
            ),
            (
                15 / 45,
                Phrase(
                    "You divided by the boiled eggs. The shop sells the eggs that were called raw.",
                    "ゆで卵の数で割っています。お店が売るのは、「生卵」と予想された卵です。",
                ),
            ),
            (15 / 100, OF_THE_TRAY),
            (15 / 50, ODDS),
            (15 / 15 + 50, slips.BRACKETS),
        ],
        picture=lambda plots: plots.tray(EGGS, "npv"),
        reveal=Phrase(
            "The shop gets the bottom row. The 50 eggs on yellow are raw as promised, and the "
            "other 15 of the 65 are surprises: about 23%. That is nearly one customer in four, "
            "from a friend who is 80% accurate.",
            "お店に並ぶのは下の行です。黄色の50個は表示どおりの生卵ですが、65個のうち残りの15個、"
            "約23%はゆで卵です。正解率80%の友だちでも、"
            "お客さんのほぼ4人に1人がびっくりすることになります。",
        ),
    ),
    "recall_function": Function(
        title=Phrase("Write recall", "再現率の関数"),
        right=metric("recall"),
        inputs=COUNTS,
        code="""
            if tp + fn == 0:
                return np.nan
            return tp / (tp + fn)
        """,
        hints=[
            Phrase(
                "Do what you did for the cook, with names in place of the numbers.",
                "料理人の問題と同じ計算を、数の代わりに名前を使って書きます。",
            ),
            Phrase(
                "The real positives are those found (tp) and those missed (fn). If there are "
                "none, recall is undefined.",
                "実際の陽性は、見つけたもの（tp）と見逃したもの（fn）です。それが1つもなければ、"
                "再現率は未定義です。",
            ),
            Phrase(
                "Start with “if tp + fn == 0:” and, indented under it, “return np.nan”. After "
                "that, divide those found by the same sum.",
                "まず「if tp + fn == 0:」と書き、次の行に字下げして「return np.nan」と書きます。"
                "そのあと、見つけた数を同じ合計で割ります。",
            ),
        ],
        mistakes=[
            (metric("precision"), slips.PRECISION_FOR_RECALL),
            (metric("accuracy"), slips.ACCURACY),
            (lambda tp, fp, fn, tn: tp / (tp + fp + fn + tn), slips.WHOLE_DENOMINATOR),
            (lambda tp, fp, fn, tn: tp / tp + fn, slips.BRACKETS),
        ],
        reveal=Phrase(
            "With no real positives there is nothing to find, so recall is neither good nor bad. "
            "FP and TN are never used: recall cannot see false alarms.",
            "実際の陽性が1つもなければ、見つけるものがないので、"
            "再現率はよいとも悪いともいえません。FP と TN は使いませんでした。再現率には、"
            "誤検出がまったく表れないのです。",
        ),
    ),
    "spam": Choice(
        title=Phrase("Exercise 1: the mail filter", "練習問題1：迷惑メールフィルター"),
        right="b",
        replies={
            "a": Phrase(
                "Accuracy mixes both mistakes, and you care about only one of them.",
                "正解率には2種類の間違いが混ざっています。困るのは、その片方だけです。",
            ),
            "b": Phrase(
                "You need to be able to trust every “spam”.",
                "「迷惑メール」という判定が、どれも信用できなければなりません。",
            ),
            "c": Phrase(
                "Recall drops when spam gets through, and you do not mind that.",
                "再現率が下がるのは迷惑メールがすり抜けたときですが、それはかまわないのでした。",
            ),
        },
        hints=[
            Phrase(
                "Spam is positive. Name the outcome in which a real message is thrown away, then "
                "find the metric that it lowers.",
                "陽性は迷惑メールです。大事なメールが捨てられるのは4通りのどれかを考え、"
                "それによって下がる指標を探しましょう。",
            )
        ],
        reveal=Phrase(
            "Spam is positive, so a real message thrown away is a false positive, and those "
            "lower precision.",
            "陽性は迷惑メールなので、捨てられた大事なメールは偽陽性です。"
            "偽陽性が増えると下がるのは適合率です。",
        ),
    ),
    "bold_counts": Value(
        title=Phrase("Exercise 2: the bold friend", "練習問題2：大胆な友だち"),
        right=[42, 18, 3, 37],
        names=["TP", "FP", "FN", "TN"],
        hints=[
            Phrase(
                "Draw the four boxes, and start with the two that hold the eggs called boiled.",
                "4つのマスを描いて、「ゆで卵」と予想した卵が入る2つのマスから埋めましょう。",
            ),
            Phrase(
                "TP + FP is the eggs called boiled, TP + FN the boiled eggs, and FP + TN the raw "
                "ones.",
                "TP + FP は「ゆで卵」と予想した卵、TP + FN は実際のゆで卵、FP + TN "
                "は実際の生卵です。",
            ),
            Phrase(
                "FP is 30% of 60, and TP is the rest of the 60. Then FN = 45 − TP and TN = 55 − "
                "FP.",
                "FP は60個の30%、TP は60個の残りです。あとは FN = 45 − TP、TN = 55 − FP "
                "で求まります。",
            ),
        ],
        mistakes=[
            ([42, 3, 18, 37], slips.SWAPPED),
            (
                [42, 18, 3, 55],
                Phrase(
                    "Not every raw egg is a true negative: some were called boiled.",
                    "生卵がすべて真陰性になるわけではありません。"
                    "「ゆで卵」と予想されたものもあります。",
                ),
            ),
            (
                [42, 18, 3, 40],
                Phrase(
                    "Not every egg called raw is a true negative: some were boiled.",
                    "「生卵」と予想した卵がすべて真陰性とは限りません。ゆで卵も混ざっています。",
                ),
            ),
        ],
        picture=lambda plots: plots.tray(matrix(42, 18, 3, 37)),
        reveal=Phrase(
            "The bold friend misses 3 eggs where the cautious one missed 15, and pays with 18 "
            "false alarms in place of 5. The cook would choose this friend, and your lunch box "
            "the other.",
            "見逃しは、慎重な友だちの15個に対して3個です。その代わり、"
            "誤検出は5個から18個に増えました。料理人ならこの友だちを、"
            "お弁当を作る人なら慎重な友だちを選ぶでしょう。",
        ),
    ),
    "scanner": Value(
        title=Phrase("Exercise 3: the airport scanner", "練習問題3：空港の検査機"),
        right=SCANNER.recall,
        hints=[
            Phrase(
                "Which bags is the question about? Frame those first.",
                "この質問の対象は、どのかばんでしょうか。まずそれを枠で囲みましょう。",
            ),
            Phrase(
                "It is about the bags that hold a knife. At how many of those did the scanner "
                "beep?",
                "対象は、ナイフの入ったかばんです。そのうち検査機が鳴ったのは何個でしょうか。",
            ),
            Phrase(
                "Of the 88 beeps, 55 were false alarms, so 88 − 55 found a knife. Divide that by "
                "the number of knives.",
                "鳴った88個のうち55個は誤検出なので、見つけたナイフは 88 − 55 本です。"
                "これをナイフの本数で割ります。",
            ),
        ],
        mistakes=[
            (
                SCANNER.precision,
                Phrase(
                    "That is the chance that a beep means a knife. The question starts from a "
                    "knife, not from a beep.",
                    "それは、鳴ったときにナイフがある確率です。この質問の出発点は、"
                    "「鳴った」ことではなく「ナイフがある」ことです。",
                ),
            ),
            (SCANNER.accuracy, slips.ACCURACY),
            (33 / 400, slips.WHOLE_DENOMINATOR),
            (
                7 / 40,
                Phrase(
                    "That is the chance that a knife gets through.",
                    "それは、ナイフがすり抜ける確率です。",
                ),
            ),
            (
                40 / 88,
                Phrase(
                    "That supposes that every knife made it beep. How many beeps were right?",
                    "すべてのナイフで鳴ったことになっています。正しく鳴ったのは何個でしょうか。",
                ),
            ),
        ],
        picture=lambda plots: plots.matrix(SCANNER, "tp-first", highlight="recall"),
        reveal=Phrase(
            "This is the cook's question, so it is the recall: 33 of the 40 knives. A passenger "
            "whose bag is opened would ask for the precision, which is only 33 of 88.",
            "料理人と同じ問いなので、答えは再現率です。40本のうち33本が見つかりました。"
            "かばんを開けられる乗客なら適合率を気にするでしょうが、"
            "こちらは88個中33個にすぎません。",
        ),
    ),
}

RETIRED: dict[str, Question] = {
    "precision_function": Function(
        right=metric("precision"),
        inputs=COUNTS,
        code="""
            if tp + fp == 0:
                return np.nan
            return tp / (tp + fp)
        """,
        hints=[
            Phrase(
                "Count the eggs that were called boiled. How many of those really were?",
                "「ゆで卵」と予想した卵を数えましょう。そのうち、"
                "本当にゆで卵だったのは何個ですか。",
            )
        ],
        mistakes=[
            (metric("recall"), slips.RECALL_FOR_PRECISION),
            (metric("accuracy"), slips.ACCURACY),
            (lambda tp, fp, fn, tn: tp / (tp + fp + fn + tn), slips.WHOLE_DENOMINATOR),
            (lambda tp, fp, fn, tn: tp / tp + fp, slips.BRACKETS),
        ],
    ),
}
