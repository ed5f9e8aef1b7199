"""Answers for 07_choosing_a_threshold. The solved notebook ties these to the trained model."""

from ..arithmetic import ratio
from ..text import Phrase
from .questions import Choice, Function, Question, Value
from .slips import BRACKETS, matrix

AT_HALF, LOWERED, WEIGHTED = matrix(43, 6, 15, 535), matrix(52, 23, 6, 518), matrix(52, 33, 6, 508)
LOW, HIGH = matrix(18, 0, 2).interval("recall")
COSTS_SWAPPED = Phrase(
    "The two costs are swapped. The dearer mistake here is the miss, FN.",
    "2つのコストが逆です。ここで高くつくのは、見逃し（FN）のほうです。",
)
RECALL_METHOD = Phrase(
    "That is what threshold_for_recall gives: it finds most of the 8s, however many false alarms "
    "that takes. This rule is about the flagged images, so it is a floor on precision.",
    "それは threshold_for_recall の結果で、誤検出がいくら増えても8の大半を見つけるしきい値です。"
    "今回の条件は陽性と判定した画像についてのものなので、適合率の下限です。",
)
BY_THRESHOLD, BY_WEIGHTS = (
    Phrase("Lower threshold", "しきい値を下げる"),
    Phrase("Class weights", "クラスの重みづけ"),
)

QUESTIONS: dict[str, Question] = {
    "warm_up": Value(
        title=Phrase("Warm-up: six parts", "復習：6個の部品"),
        right=6.5 / 9,
        mistakes=[
            (
                6 / 9,
                Phrase(
                    "A tie is not a loss: it counts half.",
                    "同点は負けではありません。0.5 勝と数えます。",
                ),
            ),
            (
                7 / 9,
                Phrase(
                    "A tie is not a win: it counts half.",
                    "同点は勝ちではありません。0.5 勝と数えます。",
                ),
            ),
            (
                2.5 / 9,
                Phrase(
                    "That is how often the sound part scores higher.",
                    "それは、良品のスコアのほうが高くなる割合です。",
                ),
            ),
            (
                6.5,
                Phrase(
                    "That counts the pairs won. Divide by the number of pairs.",
                    "それは勝ったペアの数です。ペアの総数で割りましょう。",
                ),
            ),
        ],
        hints=[
            Phrase(
                "Lesson 06 found the AUC without drawing a curve, by counting pairs.",
                "レッスン06では、曲線を描かずに、ペアを数えて AUC を求めました。",
            ),
            Phrase(
                "Pair each cracked part with each sound one. In how many pairs does the cracked "
                "part score higher?",
                "ひびのある部品と良品を、総当たりでペアにします。"
                "ひびのある部品のほうがスコアの高いペアはいくつでしょうか。",
            ),
            Phrase(
                "There are 3 × 3 pairs. The 0.9 wins three, the 0.6 wins two, and the 0.4 wins "
                "one and ties one. Count the tie as half, and divide.",
                "ペアは 3 × 3 組です。0.9 は3勝、0.6 は2勝、0.4 は1勝1分けです。引き分けを 0.5 "
                "勝と数えて、割り算をします。",
            ),
        ],
        picture=lambda plots: plots.pairs([1, 1, 1, 0, 0, 0], [0.9, 0.6, 0.4, 0.7, 0.4, 0.1]),
        reveal=Phrase(
            "The cracked part wins 6 of the 9 pairs and ties one: 6.5 / 9. The AUC judges the "
            "order of the scores. It does not tell you where to cut them, which is this lesson's "
            "job.",
            "9組のうち6勝1分けなので、6.5 / 9 です。AUC が測るのはスコアの並び順で、"
            "どこで区切ればよいかは教えてくれません。それがこのレッスンのテーマです。",
        ),
    ),
    "direction": Choice(
        title=Phrase("Guess: which way to move", "まず考える：しきい値を動かす向き"),
        is_guess=True,
        right="a",
        replies={
            "a": Phrase(
                "Avoiding one miss is worth up to five more false alarms.",
                "見逃しを1つ減らせるなら、誤検出が5つまで増えても損にはなりません。",
            ),
            "b": Phrase(
                "That would suit equal costs. Here one mistake is five times as dear.",
                "それはコストが等しい場合です。ここでは、一方の間違いが5倍高くつきます。",
            ),
            "c": Phrase(
                "A higher threshold makes more misses. Are those the cheap mistakes?",
                "しきい値を上げると見逃しが増えます。見逃しは安いほうの間違いでしょうか。",
            ),
        },
        reveal=Phrase(
            "Below 0.5. A lower threshold flags the doubtful images too, which swaps dear misses "
            "for cheap false alarms. **Be quicker to make the cheap mistake.** How far to go "
            "depends on the model, so we need one.",
            "0.5 より下です。しきい値を下げると、迷う画像も陽性になるので、"
            "高くつく見逃しが安い誤検出に置きかわります。**安いほうの間違いを、"
            "多めに引き受ける**のです。どこまで下げるかはモデルによるので、"
            "まずモデルを作りましょう。",
        ),
    ),
    "cost": Value(
        title=Phrase("The cost of the default", "既定のしきい値のコスト"),
        right=AT_HALF.cost(fp_cost=1, fn_cost=5),
        mistakes=[
            (AT_HALF.cost(fp_cost=5, fn_cost=1), COSTS_SWAPPED),
            (
                AT_HALF.cost(fp_cost=1, fn_cost=1),
                Phrase(
                    "That counts the mistakes. Price each one.",
                    "それは間違いの件数です。それぞれにコストをかけましょう。",
                ),
            ),
        ],
        hints=[
            Phrase(
                "Only mistakes cost time. Read their counts from the picture's labels, since not "
                "every image is drawn.",
                "時間がかかるのは間違いだけです。画像は一部しか並んでいないので、"
                "枚数は図の見出しから読み取ります。",
            ),
            Phrase(
                "A missed 8 is a false negative, and a false alarm is a false positive. Each "
                "kind has its own price.",
                "見逃した8は偽陰性、誤検出は偽陽性です。1枚あたりの時間はそれぞれ違います。",
            ),
            Phrase(
                "There are 6 false alarms at 1 minute each, and 15 misses at 5 minutes each. Add "
                "the two products.",
                "1枚1分の誤検出が6枚、1枚5分の見逃しが15枚です。それぞれかけ算をして、足します。",
            ),
        ],
        reveal=Phrase(
            "1 × 6 + 5 × 15 = 81 minutes, and 75 of them go on misses. The curve does that sum "
            "at every threshold, and the star is yours. False alarms pile up on the left and "
            "misses on the right. The dotted line is the best that you can do with no model, by "
            "flagging everything or nothing.",
            "1 × 6 + 5 × 15 = 81分で、そのうち75分は見逃しの後始末です。"
            "同じ計算をすべてのしきい値で行ったのがこの曲線で、星がいま求めた点です。"
            "左側では誤検出が、右側では見逃しがコストを押し上げます。点線は、モデルを使わずに、"
            "「いつも陽性」と「いつも陰性」のうち安いほうを選んだ場合です。",
        ),
    ),
    "break_even": Function(
        title=Phrase("Write the break-even score", "損得の境目を求める関数"),
        right=lambda fp_cost, fn_cost: ratio(fp_cost, fp_cost + fn_cost),
        inputs=[
            {"fp_cost": fp, "fn_cost": fn}
            for fp, fn in [(1, 4), (7, 3), (2, 2), (0, 3), (1, 0), (0.2, 0.3), (0, 0)]
        ],
        mistakes=[
            (
                lambda fp_cost, fn_cost: fn_cost / (fp_cost + fn_cost),
                Phrase(
                    "The two costs are swapped. Dearer misses must give a lower threshold.",
                    "2つのコストが逆です。見逃しのコストが高いほど、しきい値は低くなるはずです。",
                ),
            ),
            (
                lambda fp_cost, fn_cost: fp_cost / fn_cost,
                Phrase(
                    "The denominator is wrong: it is the sum of both costs.",
                    "分母が違います。分母は2つのコストの和です。",
                ),
            ),
            (lambda fp_cost, fn_cost: fp_cost / fp_cost + fn_cost, BRACKETS),
        ],
        code="""
            if fp_cost + fn_cost == 0:
                return np.nan
            return fp_cost / (fp_cost + fn_cost)
        """,
        hints=[
            Phrase(
                "Write the two average costs for a score p, as in the table, and set them equal.",
                "表と同じように、スコアが p のときの平均コストを2つ書き、等号で結びましょう。",
            ),
            Phrase(
                "Solve (1 − p) × fp_cost = p × fn_cost for p. Multiply out, and bring both terms "
                "with p to one side.",
                "(1 − p) × fp_cost = p × fn_cost を p について解きます。かっこを外し、p "
                "のある項を片側に集めましょう。",
            ),
            Phrase(
                "You reach fp_cost = p × (fp_cost + fn_cost). Divide by the bracket, after an if "
                "that returns np.nan when it is 0.",
                "fp_cost = p × (fp_cost + fn_cost) になります。かっこの中が0なら np.nan を返し、"
                "そうでなければ、かっこの中の値で割ります。",
            ),
        ],
        reveal=Phrase(
            "For calibrated scores the cheapest threshold is `fp_cost / (fp_cost + fn_cost)`: "
            "1/6 for our costs, and 0.5 only when the two are equal. It needs no validation "
            "data.\nOur search found 0.26, not 0.17, because this model's scores are not quite "
            "calibrated and the validation part is small.",
            "較正されたスコアでは、総コストが最小になるしきい値は `fp_cost / (fp_cost + "
            "fn_cost)` です。今回のコストなら 1/6 で、0.5 "
            "になるのは2つのコストが等しいときだけです。検証データは要りません。\n探索の結果が "
            "0.17 ではなく 0.26 だったのは、このモデルの較正が完全ではなく、"
            "検証データも少ないためです。",
        ),
    ),
    "shortcut": Choice(
        title=Phrase("Guess: the shortcut", "まず考える：近道"),
        is_guess=True,
        right="b",
        replies={
            "a": Phrase(
                "Can any threshold beat, on the test part, the one that is best there?",
                "テストデータで最良のしきい値に、"
                "同じテストデータで勝てるしきい値はあるでしょうか。",
            ),
            "b": Phrase(
                "It is the maximum over all thresholds, the honest one included.",
                "正しい手順で選んだものも含めた、すべてのしきい値の中の最大値だからです。",
            ),
            "c": Phrase(
                "The shortcut gets to see the answers first. Would that hurt its result?",
                "近道は、先に答えを見ているようなものです。それで成績が下がるでしょうか。",
            ),
            "d": Phrase(
                "For the shortcut to be lower, the honest threshold would have to beat the best "
                "one.",
                "近道のほうが低くなるには、正しい手順のしきい値が、"
                "最良のしきい値に勝たなければなりません。",
            ),
        },
        reveal=Phrase(
            "No bar lies left of zero. The shortcut flatters F1 by 0.03 on average, and "
            "sometimes by more than 0.1, with the very same model. A threshold chosen on some "
            "images is fitted to their accidents too. **A result on the data that you chose on "
            "is too good.**",
            "0より左には棒が1本もありません。モデルは同じなのに、近道の F1 は平均で 0.03、"
            "ときには 0.1 以上も高く出ます。あるデータで選んだしきい値は、"
            "そのデータの偶然の偏りにまで合わせたものだからです。"
            "**しきい値を選んだデータで測った成績は、実力よりよく見えます**。",
        ),
    ),
    "floor_holds": Choice(
        title=Phrase("Guess: does the floor hold?", "まず考える：下限は守られるか"),
        is_guess=True,
        right="c",
        replies={
            "a": Phrase(
                "The floor was met on the validation images. The test part holds other 8s.",
                "下限を満たしたのは検証データです。テストデータには、別の「8」が入っています。",
            ),
            "b": Phrase(
                "The 90% is a share of the 8s. It is not the chance that the promise is kept.",
                "90%は、見つける「8」の割合です。約束が守られる確率ではありません。",
            ),
            "c": Phrase(
                "The threshold only just meets the floor, so luck can tip it either way.",
                "下限をぎりぎりで満たすしきい値なので、偶然しだいでどちらにも転びます。",
            ),
            "d": Phrase(
                "New images are not harder on the whole. They are as often easier.",
                "新しい画像のほうが難しいとは限りません。易しいことも同じくらいあります。",
            ),
        },
        reveal=Phrase(
            "Each dot is a split. Aiming at the floor itself, the upper row, lands on either "
            "side of it, and breaks the promise about half the time.\n**Leave a margin.** The "
            "lower row aims at 0.95 in order to promise 0.9, and fails about one time in ten. "
            "The price is more false alarms, and the fewer positives you have, the wider the "
            "margin must be.",
            "点の1つ1つが、1通りの分け方です。下限そのものをねらった上の段では、"
            "結果が下限の両側に散らばり、ほぼ2回に1回は約束を破ります。"
            "\n**余裕をもたせましょう**。下の段は、0.9 を約束するために 0.95 をねらった場合で、"
            "失敗は10回に1回ほどです。その代わりに誤検出が増えます。また、"
            "正例が少ないほど大きな余裕が必要です。",
        ),
    ),
    "malignant": Choice(
        title=Phrase("Exercise 1: the tumours", "練習問題1：腫瘍"),
        right="b",
        replies={
            "a": Phrase(
                "The positive label is 1 unless you say otherwise. Which name is number 1?",
                "指定しなければ、陽性のラベルは1です。1に対応するのは、どちらの名前でしょうか。",
            ),
            "b": Phrase(
                "Malignant is 0 here, so finding cancers needs pos_label=0.",
                "このデータでは悪性が0なので、がんを探すには pos_label=0 が必要です。",
            ),
            "c": Phrase(
                "That would be a precision, and this is a recall.",
                "それは適合率の説明です。ここで計算したのは再現率です。",
            ),
        },
        hints=[
            Phrase(
                "The names are counted from 0. Recall is the share of the label 1 that was found.",
                "名前は、ラベル0から順に並んでいます。再現率は、ラベルが1のもののうち、"
                "見つけた割合です。",
            ),
        ],
        reveal=Phrase(
            "The colleague has measured how well harmless tumours are recognised, which says "
            "nothing about missed cancers. A threshold tuned on that recall would protect the "
            "wrong patients. In `make_scorer`, too, pass `pos_label=0`.",
            "同僚が測ったのは良性を良性と判定できた割合で、"
            "がんの見逃しについては何もわかりません。この再現率でしきい値を調整すると、"
            "守る相手を取り違えます。`make_scorer` を使うときも、`pos_label=0` を渡しましょう。",
        ),
    ),
    "frost": Value(
        title=Phrase("Exercise 2: the vineyard", "練習問題2：ぶどう畑"),
        right=40 / (40 + 460),
        mistakes=[
            (
                460 / 500,
                Phrase(
                    "The two losses are swapped. The dearer the frost, the sooner the grower "
                    "should act.",
                    "2つの損失が逆です。霜の被害が大きいほど、低い確率でも備えるはずです。",
                ),
            ),
            (
                40 / 460,
                Phrase(
                    "Heating is wasted only on the nights with no frost, so both losses belong "
                    "below the line.",
                    "暖房がむだになるのは霜が降りなかった夜だけです。"
                    "分母には両方の損失が入ります。",
                ),
            ),
            (
                0.5,
                Phrase(
                    "That would suit two mistakes that cost the same.",
                    "それは、2つの間違いの損失が等しい場合です。",
                ),
            ),
            (40 / 40 + 460, BRACKETS),
        ],
        hints=[
            Phrase(
                "Which of the two losses is a false alarm, and which a miss?",
                "2つの損失のうち、どちらが誤検出で、どちらが見逃しでしょうか。",
            ),
            Phrase(
                "The forecast is a calibrated score, and lighting the heaters is saying "
                "“positive”. You wrote a function for this.",
                "予報は較正されたスコアで、暖房をつけることが「陽性」の判定にあたります。"
                "これを求める関数を、先ほど書きました。",
            ),
            Phrase(
                "A false alarm costs 40 and a miss 460. Find the p at which (1 − p) × 40 equals "
                "p × 460.",
                "誤検出のコストは40、見逃しのコストは460です。(1 − p) × 40 と p × 460 "
                "が等しくなる p を求めます。",
            ),
        ],
        reveal=Phrase(
            "40 / (40 + 460) = 0.08. The grower should heat on many nights when frost is "
            "unlikely. Most of that fuel will be wasted, and it is still the cheapest plan.",
            "40 / (40 + 460) = 0.08 です。霜が降りそうにない夜でも、暖房をつけることになります。"
            "燃料の多くはむだになりますが、それでもこれがいちばん安上がりです。",
        ),
    ),
    "new_rule": Value(
        title=Phrase("Exercise 3: a new rule", "練習問題3：新しい条件"),
        right=0.54,
        mistakes=[
            (0.14, RECALL_METHOD),  # on the validation part
            (0.11, RECALL_METHOD),  # on the test part
            (
                0.9,
                Phrase(
                    "That is the goal for precision, not the threshold that reaches it.",
                    "それは適合率の目標です。目標を達成するしきい値を答えてください。",
                ),
            ),
            (
                0.6,
                Phrase(
                    "That was chosen on the test part. Choose on the validation part.",
                    "それはテストデータで選んだ値です。しきい値は検証データで選びます。",
                ),
            ),
        ],
        hints=[
            Phrase(
                "Decide two things: which metric the rule is about, and which part of the data "
                "thresholds are chosen on.",
                "決めることは2つです。この条件はどの指標についてのものか。"
                "しきい値はどのデータで選ぶのか。",
            ),
            Phrase(
                "A share of the flagged images is a precision. Thresholds are chosen on the "
                "sweep called validation.",
                "陽性と判定した画像に占める割合は、適合率です。しきい値は validation で選びます。",
            ),
            Phrase(
                "Call validation.threshold_for_precision(…), with the goal as a fraction.",
                "validation.threshold_for_precision(…) に、目標を小数で渡します。",
            ),
        ],
        reveal=Phrase(
            "0.54 meets the rule on the validation part. Do not promise it yet: over many "
            "splits, a precision floor that is just met fails on the test part about half the "
            "time, as a recall floor does. Aiming at 0.95 halves that risk, and misses more 8s.",
            "検証データでは 0.54 で条件を満たします。ただし、まだ約束はできません。"
            "分け方を変えて試すと、ぎりぎりで満たした適合率の下限も、再現率と同じく、"
            "ほぼ2回に1回はテストデータで破られます。0.95 をねらえばその危険は半分になりますが、"
            "見逃しは増えます。",
        ),
    ),
    "class_weights": Value(
        title=Phrase("Exercise 4: fit a weighted model", "練習問題4：重みをつけて学習する"),
        right=WEIGHTED.cost(fp_cost=1, fn_cost=5),
        within=2,
        mistakes=[
            (
                AT_HALF.cost(fp_cost=1, fn_cost=5),
                Phrase(
                    "That is the first model's cost. Give the new model its class_weight, and "
                    "score the images with the new model.",
                    "それは最初のモデルの総コストです。新しいモデルに class_weight を指定し、"
                    "そのモデルでスコアを求めましょう。",
                ),
            ),
            (WEIGHTED.cost(fp_cost=5, fn_cost=1), COSTS_SWAPPED),
            (
                WEIGHTED.cost(fp_cost=1, fn_cost=1),
                Phrase(
                    "That counts the mistakes. Price each one.",
                    "それは間違いの件数です。それぞれにコストをかけましょう。",
                ),
            ),
        ],
        hints=[
            Phrase(
                "Follow the first model's steps: fit on the training part, sweep the validation "
                "part, and price one threshold.",
                "最初のモデルと同じ手順です。訓練データで学習し、検証データで sweep を作り、"
                "しきい値を1つ決めて総コストを求めます。",
            ),
            Phrase(
                "Copy the line that made model, add class_weight={0: 1, 1: 5} after tol=1e-10, "
                "and call the result weighted. Then score(weighted, X_val) gives its scores.",
                "model を作った行をコピーし、tol=1e-10 のあとに class_weight={0: 1, 1: 5} "
                "を加えて、名前を weighted にします。スコアは score(weighted, X_val) "
                "で求まります。",
            ),
            Phrase(
                "With weighted fitted, pk.sweep(y_val, score(weighted, X_val)).at(0.5) is its "
                "matrix. Call cost(fp_cost=1, fn_cost=5) on that.",
                "weighted を学習させたら、pk.sweep(y_val, score(weighted, X_val)).at(0.5) "
                "が混同行列です。その cost(fp_cost=1, fn_cost=5) を呼び出します。",
            ),
        ],
        picture=lambda plots: plots.bars(
            {
                str(Phrase("First model at 0.5", "元のモデル（0.5）")): AT_HALF,
                str(BY_THRESHOLD): LOWERED,
                str(BY_WEIGHTS): WEIGHTED,
            },
            ["precision", "recall"],
        ),
        reveal=Phrase(
            "63 minutes, down from 81. The weighted model finds 52 of the 58 validation 8s, "
            "exactly as the first model does at 0.26, with 33 false alarms against 23. The "
            "weights bought recall with precision, as a lower threshold does. They did not make "
            "a better model.",
            "総コストは81分から63分に減りました。見つけた「8」は58枚中52枚で、"
            "元のモデルのしきい値を 0.26 にした場合と同じです（誤検出は、23枚に対して33枚）。"
            "重みづけは、しきい値を下げるのと同じく、適合率と引き換えに再現率を上げただけで、"
            "モデルがよくなったわけではありません。",
        ),
    ),
}

RETIRED: dict[str, Question] = {
    "five_of_five": Choice(
        right="c",
        replies={
            "a": Phrase(
                "A test that is right 80% of the time gets 5 of 5 in one try out of three.",
                "本当は80%しか当たらない検査でも、3回に1回は5人全員を当てます。",
            ),
            "b": Phrase(
                "The 95% says how often the method works. Five people are very few.",
                "95%は、区間が本当の値を含む割合で、区間の下端ではありません。"
                "5人はとても少ない人数です。",
            ),
            "c": Phrase(
                "Five people are too few to rule out a mediocre test.",
                "5人だけでは、平凡な検査である可能性を否定できません。",
            ),
        },
    ),
    "low_end": Value(
        right=LOW,
        hints=[
            Phrase(
                "The 18 found are TP and the 2 missed are FN. Call interval, and take its first "
                "number.",
                "見つけた18人が TP、見逃した2人が FN です。interval を呼び出し、"
                "1つ目の数を答えましょう。",
            )
        ],
        mistakes=[
            (
                0.9,
                Phrase(
                    "That is the measured recall, not the low end of its interval.",
                    "それは測定した再現率です。信頼区間の下端を答えてください。",
                ),
            ),
            (HIGH, Phrase("That is the high end of the interval.", "それは信頼区間の上端です。")),
            (
                matrix(18, 0, 20).interval("recall")[0],
                Phrase(
                    "FN is the people missed, not all 20.",
                    "FN は20人全員ではなく、見逃した人数です。",
                ),
            ),
        ],
        reveal=Phrase(
            "The interval reaches well below 0.8, so you cannot make that promise.",
            "区間の下端は 0.8 を大きく下回るので、0.8 を超えるとは言い切れません。",
        ),
    ),
}
RETIRED["precision_floor"] = QUESTIONS["new_rule"]  # that id named the metric to be found
