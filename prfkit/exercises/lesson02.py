"""Answers for 02_confusion_matrix."""

from ..metrics import accuracy_score, precision_score, recall_score
from ..text import Phrase
from . import slips
from .questions import Choice, Function, Question, Value
from .slips import arrays, matrix

TRUTH, SAID = [1, 0, 1, 1, 0, 1, 1, 0], [0, 0, 1, 1, 0, 0, 1, 1]
PATIENTS, OTHER_TEST = matrix(3, 1, 2, 2), matrix(16, 10, 4, 70)
ALARM, COLLEAGUE, BOTTLES = matrix(4, 21, 1), matrix(18, 2, 22, 158), matrix(28, 42, 12, 238)
FLIPPED_A_MISS = Phrase(
    "That turns a miss into a true positive, but a false alarm is still there.",
    "見逃しが1つ真陽性に変わりますが、誤検出は残ったままです。",
)

QUESTIONS: dict[str, Question] = {
    "warm_up": Value(
        title=Phrase("Warm-up: the smoke alarm", "復習：火災報知器"),
        right=ALARM.precision,
        hints=[
            Phrase(
                "Which occasions is the question about: the fires, or the rings?",
                "この問いの対象は、火事が起きた回でしょうか、報知器が鳴った回でしょうか。",
            ),
            Phrase(
                "It starts from a ring. At how many of the rings was there a fire?",
                "出発点は「鳴った」ことです。鳴った回のうち、本当に火事だったのは何回でしょうか。",
            ),
            Phrase(
                "One of the 5 fires brought no ring, so 5 − 1 rings were right. Divide that by "
                "all the rings.",
                "5回の火事のうち1回は鳴らなかったので、正しく鳴ったのは 5 − 1 回です。これを、"
                "鳴った回数で割ります。",
            ),
        ],
        mistakes=[
            (
                ALARM.recall,
                Phrase(
                    "That is the recall: the chance of a ring when there is a fire. The question "
                    "is the reverse.",
                    "それは再現率で、火事のときに鳴る確率です。問われているのは、その逆です。",
                ),
            ),
            (
                5 / 25,
                Phrase(
                    "That counts every fire, but one of them brought no ring.",
                    "火事をすべて数えていますが、そのうち1回は鳴っていません。",
                ),
            ),
            (
                21 / 25,
                Phrase(
                    "That is the chance that a ring is a false alarm.",
                    "それは、鳴ったのが誤検出である確率です。",
                ),
            ),
        ],
        reveal=Phrase(
            "“Can I trust a yes?” asks for the **precision**: 4 of the 25 rings. The recall is "
            "far higher, 4 of the 5 fires.",
            "「『はい』は信用できるか」という問いなので、答えは**適合率**です。鳴った25回のうち、"
            "火事は4回でした。再現率のほうは5回中4回で、ずっと高い値です。",
        ),
    ),
    "minor": Choice(
        title=Phrase("Guess: the camera at the till", "まず考える：レジのカメラ"),
        is_guess=True,
        right="c",
        replies={
            "a": Phrase(
                "“Adult” sounds like a pass, but the camera looks for minors.",
                "「成人」は合格のように聞こえますが、カメラが探しているのは未成年です。",
            ),
            "b": Phrase(
                "True would mean that the camera's call matched the customer's age.",
                "「真」がつくのは、カメラの判定が実際の年齢と合っていたときです。",
            ),
            "c": Phrase(
                "You started from what the camera looks for, which is the place to start.",
                "カメラが何を探しているかを、まず考えましたね。その順序で合っています。",
            ),
        },
        reveal=Phrase(
            "Minor is positive, so “adult” is a negative call. The customer is 16, so the call "
            "is false: a **false negative**. To a camera that looked for adults, the same event "
            "would be a false positive. Always say which class is positive.",
            "未成年が陽性なので、「成人」は陰性の判定です。客は16歳ですから、"
            "この判定は**偽陰性**になります。成人を探すカメラなら、同じ出来事が偽陽性です。"
            "どちらのクラスが陽性かを、いつも明示しましょう。",
        ),
    ),
    "counts": Value(
        title=Phrase("Count with masks", "マスクで数える"),
        right=[3, 1, 2, 2],
        names=["TP", "FP", "FN", "TN"],
        hints=[
            Phrase(
                "Each outcome is one condition on y_true and one on y_pred. The four counts add "
                "up to 8.",
                "どの結果も、y_true の条件と y_pred の条件の組み合わせです。"
                "4つの合計は8になります。",
            ),
            Phrase(
                "The second letter, P or N, is y_pred. If the first is T, y_true is the same; if "
                "F, the opposite.",
                "2文字目の P・N は y_pred の値です。1文字目が T なら y_true も同じ値、F "
                "なら逆の値です。",
            ),
            Phrase(
                "For FP, write ((y_true == 0) & (y_pred == 1)).sum(). The others differ only in "
                "their 0s and 1s.",
                "FP は ((y_true == 0) & (y_pred == 1)).sum() です。ほかの3つは、"
                "0と1を変えるだけです。",
            ),
        ],
        mistakes=[
            ([3, 2, 1, 2], slips.SWAPPED),
            (
                [2, 2, 1, 3],
                Phrase(
                    "You took 0 as positive. Here 1 means ill, and ill is positive.",
                    "0を陽性として数えています。ここでは1が病気で、病気が陽性です。",
                ),
            ),
        ],
        picture=lambda plots: plots.examples(TRUTH, SAID),
        reveal=Phrase(
            "Each column is a patient. Every patient has exactly one outcome, so the four counts "
            "add up to 8.",
            "縦の1列が、患者1人にあたります。どの患者も4通りのどれか1つに当てはまるので、"
            "個数の合計は8になります。",
        ),
    ),
    "precision_function": Function(
        title=Phrase("Write precision from labels", "ラベルから適合率を求める関数"),
        right=precision_score,
        inputs=[
            arrays(y_true=[1, 1, 1, 0, 1, 0, 1], y_pred=[1, 0, 0, 1, 1, 0, 0]),
            arrays(y_true=[0, 0, 1, 0, 0, 1], y_pred=[1, 1, 1, 0, 1, 0]),
            arrays(y_true=[0, 0, 0], y_pred=[1, 0, 0]),
            arrays(y_true=[1, 0, 1], y_pred=[0, 0, 0]),
        ],
        code="""
            flagged = (y_pred == 1).sum()
            if flagged == 0:
                return np.nan
            return ((y_true == 1) & (y_pred == 1)).sum() / flagged
        """,
        hints=[
            Phrase(
                "Which patients is precision about? Count those first.",
                "適合率の対象はどの患者でしょうか。まず、その人数を数えましょう。",
            ),
            Phrase(
                "Count the 1s in y_pred. If there are none, precision is undefined; otherwise "
                "that count is the denominator.",
                "y_pred の1を数えます。0個なら適合率は未定義で、そうでなければ、"
                "その個数が分母です。",
            ),
            Phrase(
                "Start with “flagged = (y_pred == 1).sum()”, and return np.nan if that is 0. "
                "Then divide your expression for TP by flagged.",
                "まず「flagged = (y_pred == 1).sum()」と書き、これが0なら np.nan を返します。"
                "そのあと、TP を数える式を flagged で割ります。",
            ),
        ],
        mistakes=[
            (recall_score, slips.RECALL_FOR_PRECISION),
            (accuracy_score, slips.ACCURACY),
            (lambda y_true, y_pred: (y_true & y_pred).mean(), slips.WHOLE_DENOMINATOR),
        ],
        reveal=Phrase(
            "Counting with masks and one division are all that a library's precision does. The "
            "rest of its code checks the input.",
            "ライブラリの適合率も、していることはマスクで数えて1回割るだけです。残りのコードは、"
            "入力の確認に使われています。",
        ),
    ),
    "words": Choice(
        title=Phrase("Guess: words for labels", "まず考える：ラベルが単語のとき"),
        is_guess=True,
        right="a",
        replies={
            "a": Phrase(
                "You went by the order of the labels, as scikit-learn does.",
                "scikit-learn と同じように、ラベルの順序に注目できましたね。",
            ),
            "b": Phrase(
                "That holds for 0 and 1. But nothing here tells scikit-learn which word is "
                "negative.",
                "ラベルが0と1ならそうです。しかし、どちらの単語が陰性なのかを scikit-learn "
                "は知りません。",
            ),
            "c": Phrase(
                "confusion_matrix takes any labels, and never asks which one is positive.",
                "confusion_matrix はどんなラベルでも受け取り、"
                "どれが陽性かを尋ねることもありません。",
            ),
        },
        reveal=Phrase(
            "scikit-learn sorts the labels, and “ill” comes before “well”. So **TP** is first, "
            "and as the rows are still the truth, this is a third layout: `[[TP, FN], [FP, "
            "TN]]`. Nothing warns you. Pass `labels=['well', 'ill']` to fix the order yourself. "
            "prfkit does not guess: it asks for `pos_label='ill'`.",
            "scikit-learn はラベルを並べ替えます。アルファベット順では ill が well より先なので、"
            "左上は **TP** です。行は正解のままですから、`[[TP, FN], [FP, TN]]` "
            "という3つ目の並べ方になります。警告は出ません。`labels=['well', 'ill']` を渡せば、"
            "順序を自分で決められます。prfkit は推測せず、`pos_label='ill'` の指定を求めます。",
        ),
    ),
    "colleague": Value(
        title=Phrase(
            "Exercise 1: the colleague's recall",
            "練習問題1：同僚の再現率",
        ),
        right=COLLEAGUE.fn,
        hints=[
            Phrase(
                "Compare the colleague's calls with the ones earlier in this lesson.",
                "同僚の呼び出しを、このレッスンの前のほうにある呼び出しと見比べてください。",
            ),
            Phrase(
                "The arguments are swapped, so each FP was counted as an FN, and each FN as an "
                "FP. What does that do to the two metrics?",
                "引数が逆なので、FP は FN として、FN は FP として数えられています。"
                "2つの指標はどうなるでしょうか。",
            ),
            Phrase(
                "The true recall is the number that precision_score gave. That share of the 40 "
                "was found, and the rest were missed.",
                "本当の再現率は、precision_score が返した値です。40人のうちその割合が見つかり、"
                "残りが見逃されました。",
            ),
        ],
        mistakes=[
            (
                4,
                Phrase(
                    "That trusts the printed recall. Look at the order of the arguments.",
                    "表示された再現率をそのまま使っています。引数の順番を見てください。",
                ),
            ),
            (
                COLLEAGUE.tp,
                Phrase(
                    "You saw through the bug. That many were found: how many were missed?",
                    "バグは見抜けています。それは見つかった人数です。"
                    "見逃されたのは何人でしょうか。",
                ),
            ),
            (
                0.55,
                Phrase(
                    "That is the share who were missed. How many people is that?",
                    "それは見逃された割合です。人数にすると何人でしょうか。",
                ),
            ),
        ],
        picture=lambda plots: plots.matrix(COLLEAGUE, highlight="recall"),
        reveal=Phrase(
            "**The truth goes first.** Swapping the arguments swaps FP with FN, and so precision "
            "with recall. The true recall is 0.45: 18 were found and 22 missed. Accuracy is the "
            "same either way, which is why this bug lasts.",
            "**引数は正解が先です**。逆にすると FP と FN が入れ替わり、"
            "適合率と再現率も入れ替わります。本当の再現率は 0.45 で、見つかったのは18人、"
            "見逃されたのは22人です。正解率はどちらの順でも同じなので、"
            "このバグはなかなか見つかりません。",
        ),
    ),
    "read_matrix": Value(
        title=Phrase(
            "Exercise 2: a matrix with no labels",
            "練習問題2：見出しのない行列",
        ),
        right=OTHER_TEST.recall,
        hints=[
            Phrase(
                "Label the four boxes first. Sensitivity is another name for a metric that you "
                "know.",
                "まず4つのマスに名前をつけましょう。感度は、すでに知っている指標の別名です。",
            ),
            Phrase(
                "Sensitivity is recall. scikit-learn's rows are the truth, and 0 comes first.",
                "感度は再現率のことです。scikit-learn では行が正解で、0が先です。",
            ),
            Phrase(
                "The bottom row holds the ill: 4 missed and 16 found. Divide those found by the "
                "two together.",
                "下の行が病気の人で、見逃しが4人、見つけたのが16人です。見つけた人数を、"
                "その合計で割ります。",
            ),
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
        picture=lambda plots: plots.matrix(OTHER_TEST, highlight="recall"),
        reveal=Phrase(
            "Sensitivity is recall. The bottom row holds the 20 who are ill, and 16 of them were "
            "found.",
            "感度は再現率のことです。下の行が病気の20人で、そのうち16人が見つかりました。",
        ),
    ),
    "report": Value(
        title=Phrase("Exercise 3: the bottle factory", "練習問題3：びん工場"),
        right=BOTTLES.fp,
        hints=[
            Phrase(
                "Which of the four outcomes is a sound bottle thrown away? Which row is about "
                "the sound bottles?",
                "捨てられた良品は、4通りの結果のどれでしょうか。良品について書かれているのは、"
                "どの行でしょうか。",
            ),
            Phrase(
                "Row 0 is about the sound bottles. Its support is how many there are, and its "
                "recall is the share of them that were kept.",
                "良品は0の行です。support は良品の本数、recall "
                "はそのうち捨てられずに済んだ割合です。",
            ),
            Phrase(
                "Of 280 sound bottles, a share of 0.85 were kept. Count the rest.",
                "良品280本のうち、捨てられなかった割合が 0.85 です。残りの本数を求めます。",
            ),
        ],
        mistakes=[
            (
                BOTTLES.fn,
                Phrase(
                    "That many cracked bottles got through. The question is about sound ones.",
                    "それは、すり抜けたひび入りのびんの本数です。問われているのは良品のほうです。",
                ),
            ),
            (
                BOTTLES.tn,
                Phrase(
                    "That many sound bottles were kept.",
                    "それは、捨てられなかった良品の本数です。",
                ),
            ),
            (
                24,
                Phrase(
                    "Support counts the bottles that really are cracked. Precision is a share of "
                    "those thrown away.",
                    "support は、実際にひびのあるびんの本数です。適合率の分母は、"
                    "捨てた本数のほうです。",
                ),
            ),
            (
                14,
                Phrase(
                    "Row 0's precision is a share of the bottles that were kept, not of the "
                    "sound ones.",
                    "0の行の適合率の分母は、良品の本数ではなく、捨てなかった本数です。",
                ),
            ),
            (
                BOTTLES.tp + BOTTLES.fp,
                Phrase(
                    "That is all the bottles thrown away, the cracked ones included.",
                    "それは、ひび入りも含めて、捨てたびんすべての本数です。",
                ),
            ),
        ],
        picture=lambda plots: plots.matrix(BOTTLES),
        reveal=Phrase(
            "They are the false positives: 15% of the 280 sound bottles, or 42. Row 1 agrees: 28 "
            "cracked bottles were caught, and those are 40% of the 70 thrown away. The “weighted "
            "avg” precision of 0.88 gives no hint that most of the bin is sound.",
            "捨てられた良品は偽陽性で、良品280本の15%にあたる42本です。1の行からも求められます。"
            "見つけたひび入りは28本で、これが捨てた70本の40%です。weighted avg の適合率 0.88 "
            "を見ていたのでは、捨てたびんの大半が良品だとは気づけません。",
        ),
    ),
    "works_once": Choice(
        title=Phrase(
            "Exercise 4: it works only once",
            "練習問題4：1回しか動かないコード",
        ),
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
        hints=[
            Phrase(
                "After the first call, what would print(recall_score) show? Can that be called?",
                "1回目のあとで print(recall_score) を実行すると、何が表示されるでしょうか。それは、"
                "呼び出せるものでしょうか。",
            ),
        ],
        reveal=Phrase(
            "A name stands for one thing at a time, and a notebook remembers it from cell to "
            "cell. After the first call `recall_score` is a number. To get the function back, "
            "run the import again.",
            "1つの名前が指せるものは1つだけで、ノートブックはセルをまたいでそれを覚えています。"
            "1回目のあと、`recall_score` は数になっています。関数に戻すには、import "
            "をもう一度実行します。",
        ),
    ),
}

RETIRED: dict[str, Question] = {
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
}
