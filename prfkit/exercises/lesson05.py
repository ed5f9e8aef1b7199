"""Answers for 05_f_scores."""

from ..text import Phrase
from . import slips
from .questions import Choice, Function, Question, Value
from .slips import matrix

PATIENTS, SEARCH, PHOTOS = matrix(3, 1, 2, 2), matrix(12, 8, 38), matrix(90, 6, 30)
CASES = [matrix(5, 0, 5, 990), matrix(10, 40, 0, 950)]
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
    "warm_up": Value(
        title=Phrase("Warm-up: every crack", "復習：ひびをすべて見つける"),
        right=3 / 7,
        hints=[
            Phrase(
                "The threshold has to let in the cracked part with the lowest score.",
                "ひびのある部品のうち、スコアが最も低いものまで陽性になるようにします。",
            ),
            Phrase(
                "A score equal to the threshold is flagged. How many parts score 0.2 or more?",
                "しきい値と同じスコアは陽性です。スコアが 0.2 以上の部品は何個ありますか。",
            ),
            Phrase(
                "Every part but the last is flagged. Divide the cracked parts by the flagged ones.",
                "最後の1個を除くすべてが陽性になります。ひびのある部品の数を、"
                "陽性と判定した数で割ります。",
            ),
        ],
        mistakes=[
            (
                1,
                Phrase(
                    "That is the recall. How many of the flagged parts are cracked?",
                    "それは再現率です。陽性と判定した部品のうち、"
                    "ひびがあるのはどれだけでしょうか。",
                ),
            ),
            (
                3 / 8,
                Phrase(
                    "That flags all eight. A higher threshold still finds every crack.",
                    "8個すべてを陽性にしています。しきい値をもう少し上げても、"
                    "ひびはすべて見つかります。",
                ),
            ),
            (
                2 / 6,
                Phrase(
                    "That leaves out the part at 0.2. A score equal to the threshold is flagged.",
                    "スコア 0.2 の部品が抜けています。しきい値と同じスコアは陽性です。",
                ),
            ),
            (
                4 / 7,
                Phrase(
                    "That is the share of the alarms that are false.",
                    "それは、陽性の判定のうち外れた割合です。",
                ),
            ),
        ],
        reveal=Phrase(
            "The threshold must come down to 0.2. That flags 7 parts, and 3 of them are cracked. "
            "Full recall was paid for with precision.",
            "しきい値は 0.2 まで下げる必要があります。7個が陽性になり、"
            "そのうちひびがあるのは3個です。再現率を1にする代わりに、適合率が下がりました。",
        ),
    ),
    "plain_mean": Choice(
        title=Phrase("Guess: the plain mean", "まず考える：ふつうの平均"),
        right="a",
        is_guess=True,
        replies={
            "a": Phrase(
                "By a hair, although it has no skill at all.",
                "見分ける力がまったくないのに、わずかな差で勝ってしまいます。",
            ),
            "b": Phrase(
                "B is the more useful one, but the plain mean does not see that.",
                "役に立つのはBですが、ふつうの平均にはそれが表れません。",
            ),
            "c": Phrase(
                "Flagging everybody ruins the precision, but look at what it does for the recall.",
                "全員を陽性にすると適合率はひどくなりますが、再現率のほうはどうでしょうか。",
            ),
        },
        picture=lambda plots: plots.means(),
        reveal=Phrase(
            "A has precision 0.01 and recall 1, so its mean is 0.505 against B's 0.5. A perfect "
            "recall is free, and it earns half the marks.\nFollow the lines to the left, where "
            "precision collapses. The plain mean stops at 0.5. The **harmonic mean** goes down "
            "to 0, because it stays near the weaker of the two. It gives A 0.02 and B 0.5.",
            "Aは適合率 0.01、再現率1なので、平均は 0.505 となり、Bの 0.5 を上回ります。"
            "再現率の満点は誰でも取れるのに、それだけで半分の点数がもらえるのです。\n図の左端、"
            "適合率が0に近づくところを見てください。ふつうの平均は 0.5 で止まります。"
            "**調和平均**は低いほうの値に寄るので、0まで下がります。調和平均なら、Aは 0.02、Bは "
            "0.5 です。",
        ),
    ),
    "search": Value(
        title=Phrase("The library search", "図書館の検索"),
        right=SEARCH.f1,
        hints=[
            Phrase(
                "A book that the search lists is called positive. Find TP, FP and FN first.",
                "検索結果に出た本が、陽性と判定された本です。まず TP、FP、FN を求めましょう。",
            ),
            Phrase(
                "12 books are true positives. How many were listed wrongly, and how many of the "
                "50 were left out?",
                "真陽性は12冊です。間違って出た本は何冊、50冊のうち出なかった本は何冊でしょうか。",
            ),
            Phrase(
                "FP is 20 − 12 and FN is 50 − 12. Take the mean of those two, add it to 12, and "
                "divide 12 by the result.",
                "FP は 20 − 12、FN は 50 − 12 です。この2つの平均を12に足し、"
                "その値で12を割ります。",
            ),
        ],
        mistakes=[
            (
                (SEARCH.precision + SEARCH.recall) / 2,
                Phrase(
                    "That is the plain mean, not the harmonic mean.",
                    "それはふつうの平均です。調和平均を求めましょう。",
                ),
            ),
            (
                SEARCH.precision,
                Phrase(
                    "That is the precision. F1 also counts the books that were left out.",
                    "それは適合率です。F1 では、検索結果に出なかった本も数えます。",
                ),
            ),
            (
                SEARCH.recall,
                Phrase(
                    "That is the recall. F1 also counts the books that were listed wrongly.",
                    "それは再現率です。F1 では、間違って出た本も数えます。",
                ),
            ),
            (SEARCH.f1 / 2, Phrase("The factor 2 is missing.", "2をかけ忘れています。")),
            (
                12 / 58,
                Phrase(
                    "You added FP and FN whole. F1 takes their mean.",
                    "FP と FN をそのまま足しています。F1 で使うのは、その平均です。",
                ),
            ),
            (
                matrix(12, 8, 50).f1,
                Phrase(
                    "Not all 50 were missed: 12 of them were found.",
                    "50冊すべてを見逃したわけではありません。12冊は見つかっています。",
                ),
            ),
        ],
        reveal=Phrase(
            "TP is 12, FP is 8 and FN is 38, so F1 is 12 / (12 + 23), about 0.34. That lies "
            "between the recall of 0.24 and the precision of 0.6, and nearer to the weaker. You "
            "never needed the size of the library.",
            "TP は12、FP は8、FN は38なので、F1 は 12 / (12 + 23) で約 0.34 です。再現率 0.24 "
            "と適合率 0.6 の間で、低いほうに寄っています。蔵書の総数は、計算に使いません。",
        ),
    ),
    "large_beta": Choice(
        title=Phrase("Guess: a very large β", "まず考える：β を大きくすると"),
        right="b",
        is_guess=True,
        replies={
            "a": Phrase(
                "It looks that way, since β² stands beside P. But P is above the line too, and "
                "cancels.",
                "β² が P にかかっているので、そう見えます。しかし P は分子にもあり、"
                "約分で消えます。",
            ),
            "b": Phrase(
                "With a huge β the formula is nearly β²PR / β²P, which leaves R.",
                "β がとても大きいと、式はほぼ β²PR / β²P になり、R だけが残ります。",
            ),
            "c": Phrase(
                "Fβ is a mean of precision and recall, so it stays between them.",
                "Fβ は適合率と再現率の平均の一種なので、必ず2つの間の値になります。",
            ),
        },
        picture=lambda plots: plots.f_by_beta(PATIENTS),
        reveal=Phrase(
            "Fβ slides from precision, as β nears 0, to recall, as β grows. (On this axis, each "
            "doubling of β is an equal step.) So **β above 1 favours recall, and β below 1 "
            "favours precision**.",
            "Fβ は、β が0に近づくと適合率に、大きくなると再現率に近づきます（横軸は、β "
            "が2倍になるごとに同じ幅だけ進む目盛りです）。つまり、**β が1より大きいと再現率を、"
            "1より小さいと適合率を重視します**。",
        ),
    ),
    "tie": Value(
        title=Phrase("The tie", "引き分けになる β"),
        right=2,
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
        names=["β"],
        hints=[
            Phrase(
                "Case 2 is strong in recall. Which way must β go to reward that?",
                "ケース2の強みは再現率です。それが評価されるのは、β "
                "をどちらへ動かしたときでしょうか。",
            ),
            Phrase(
                "Raise β a step at a time, until the two coloured lines lie on top of each other.",
                "色のついた2本の線が重なるまで、β を1目盛りずつ上げましょう。",
            ),
            Phrase(
                "At β = 1.5 case 1 is still ahead, and at β = 3 case 2 is. Try the steps in "
                "between.",
                "β = 1.5 ではまだケース1が、β = 3 ではケース2が勝ちます。その間を試しましょう。",
            ),
        ],
        picture=lambda plots: plots.f_plane(CASES, beta=2),
        reveal=Phrase(
            "At β = 2 one line runs through both cases: each scores 5/9. Below that case 1 wins, "
            "and above it case 2. So whoever picks β picks the winner. Choose it from what the "
            "mistakes cost, **before** you see the results.",
            "β = 2 では、2つのケースが同じ線に乗ります。どちらも 5/9 です。"
            "これより小さければケース1が、大きければケース2が勝ちます。β "
            "の選び方しだいで勝者が変わるので、β は結果を見る**前に**、"
            "間違いの重さから決めましょう。",
        ),
    ),
    "fbeta_function": Function(
        title=Phrase("Write Fβ", "Fβ の関数"),
        right=lambda tp, fp, fn, beta: matrix(tp, fp, fn).fbeta(beta),
        inputs=[
            {"tp": 6, "fp": 2, "fn": 9, "beta": 2},
            {"tp": 7, "fp": 11, "fn": 1, "beta": 0.5},
            {"tp": 20, "fp": 3, "fn": 8, "beta": 3},
            {"tp": 4, "fp": 1, "fn": 6, "beta": 1},
            {"tp": 0, "fp": 0, "fn": 4, "beta": 2},
            {"tp": 0, "fp": 3, "fn": 0, "beta": 2},
            {"tp": 5, "fp": 0, "fn": 0, "beta": 0.5},
            {"tp": 1, "fp": 0, "fn": 0, "beta": 1},
            {"tp": 2, "fp": 2, "fn": 2, "beta": 1},
            {"tp": 0, "fp": 0, "fn": 0, "beta": 2},
        ],
        mistakes=[
            (
                lambda tp, fp, fn, b: tp / (tp + b * b * fn + fp),
                Phrase(
                    "That adds the weighted mistakes up. For their mean, divide by the sum of "
                    "the weights.",
                    "重みをかけた間違いを、足しただけになっています。平均にするには、"
                    "重みの合計で割ります。",
                ),
            ),
            (
                lambda tp, fp, fn, b: tp / (tp + (b * b * fn + fp) / 2),
                Phrase(
                    "A weighted mean divides by the sum of the weights, which is 2 only when β "
                    "is 1.",
                    "重み付き平均では、重みの合計で割ります。合計が2になるのは、β "
                    "が1のときだけです。",
                ),
            ),
            (lambda tp, fp, fn, b: matrix(tp, fp, fn).fbeta(b**0.5), BETA_NOT_SQUARED),
            (lambda tp, fp, fn, b: matrix(tp, fn, fp).fbeta(b), WEIGHT_MISPLACED),
            (lambda tp, fp, fn, b: matrix(tp, fp, fn).f1, NO_BETA),
            (lambda tp, fp, fn, b: matrix(tp, fp, fn).fbeta(b) * (1 + b) / (1 + b * b), MISPRINT),
            (
                lambda tp, fp, fn, b: (1 + b) * tp / ((1 + b) * tp + b * b * fn + fp),
                BETA_NOT_SQUARED,
            ),
        ],
        code="""
            mistakes = (beta**2 * fn + fp) / (beta**2 + 1)
            if tp + mistakes == 0:
                return np.nan
            return tp / (tp + mistakes)
        """,
        hints=[
            Phrase(
                "A large β favours recall. Which mistake lowers recall? That one gets the weight "
                "β².",
                "β が大きいと再現率重視になります。再現率を下げるのは、どちらの間違いでしょうか。"
                "そちらに重み β² をかけます。",
            ),
            Phrase(
                "First work out the weighted mean of fn and fp, and give it a name. The weights "
                "add up to β² + 1.",
                "まず fn と fp の重み付き平均を求めて、名前をつけましょう。重みの合計は β² + 1 "
                "です。",
            ),
            Phrase(
                "Start with “mistakes = (beta**2 * fn + fp) / (beta**2 + 1)”. If that and tp add "
                "up to 0, return np.nan. Otherwise divide tp by their sum.",
                "まず「mistakes = (beta**2 * fn + fp) / (beta**2 + 1)」と書きます。これと tp "
                "の合計が0なら np.nan を返し、そうでなければ tp をその合計で割ります。",
            ),
        ],
        reveal=Phrase(
            "A miss counts β² times as much as a false alarm: 4 times in F2, and a quarter as "
            "much in F0.5. Books multiply the fraction out, to (1 + β²)TP / ((1 + β²)TP + β²FN + "
            "FP).",
            "見逃しを、誤検出の β² 倍の重さで数えています。F2 なら4倍、F0.5 なら4分の1です。"
            "教科書では、分母を払った (1 + β²)TP / ((1 + β²)TP + β²FN + FP) "
            "の形をよく見かけます。",
        ),
    ),
    "swap": Choice(
        title=Phrase("Guess: the other class", "まず考える：陽性を入れ替えると"),
        is_guess=True,
        right="c",
        replies={
            "a": Phrase(
                "That is true of accuracy. But F1 is built on TP, and another box is now TP.",
                "正解率ならそのとおりです。しかし F1 の中心は TP で、入れ替えると別のマスが TP "
                "になります。",
            ),
            "b": Phrase(
                "The two need not add up to 1: a perfect test scores 1 both ways round.",
                "2つの合計が1になるとは限りません。完璧な検査なら、どちらを陽性にしても1です。",
            ),
            "c": Phrase(
                "The new TP is the old TN, and the first F1 tells you nothing about that box.",
                "新しい TP はもとの TN ですが、もとの F1 からは、"
                "そのマスのことが何もわかりません。",
            ),
        },
        picture=lambda plots: plots.matrix(PATIENTS, "tp-first"),
        reveal=Phrase(
            "**F1 has no TN in it.** It uses only three of the eight patients' four boxes. Call "
            "“well” positive, and TP and TN change places: their F1 goes from 2/3 to 4/7, "
            "although no prediction has changed.",
            "**F1 の式には TN がありません**。8人の患者の4つのマスのうち、使うのは3つだけです。"
            "「健康」を陽性と呼ぶと TP と TN が入れ替わり、予測は同じなのに、F1 は 2/3 から 4/7 "
            "に変わります。",
        ),
    ),
    "photos": Value(
        title=Phrase("Exercise 1: the photo cleaner", "練習問題1：写真の整理アプリ"),
        right=PHOTOS.fbeta(0.5),
        hints=[
            Phrase(
                "Blurred is positive. Is deleting a good photo a miss or a false alarm? That "
                "tells you on which side of 1 β lies.",
                "陽性はピンぼけの写真です。よい写真を消すのは、見逃しと誤検出のどちらでしょうか。"
                "それで、β が1より大きいか小さいかが決まります。",
            ),
            Phrase(
                "Here a miss counts a quarter as much as a false alarm. That quarter is β², not β.",
                "ここでは、見逃しの重さが誤検出の4分の1です。この4分の1は、β ではなく β² です。",
            ),
            Phrase(
                "TP is 90, FP is 6 and FN is 120 − 90. Put those into my_fbeta, or into a "
                "ConfusionMatrix and call its fbeta. β is the square root of 1/4.",
                "TP は90、FP は6、FN は 120 − 90 です。これを my_fbeta に渡すか、ConfusionMatrix "
                "を作って fbeta を呼びます。β は 1/4 の平方根です。",
            ),
        ],
        mistakes=[
            (
                PHOTOS.fbeta(2),
                Phrase(
                    "That makes a miss the heavier mistake. Deleting a good photo is a false "
                    "alarm.",
                    "見逃しのほうを重く数えています。よい写真を消すのは誤検出です。",
                ),
            ),
            (
                PHOTOS.fbeta(4),
                Phrase(
                    "That makes a miss 16 times as heavy. Deleting a good photo is a false "
                    "alarm, and the weight is β².",
                    "見逃しを16倍の重さで数えています。よい写真を消すのは誤検出で、重みは β² "
                    "です。",
                ),
            ),
            (
                PHOTOS.fbeta(0.25),
                Phrase(
                    "The right direction, but too far: the weight is β², not β.",
                    "向きは合っていますが、行きすぎです。重みは β ではなく β² です。",
                ),
            ),
            (
                PHOTOS.f1,
                Phrase(
                    "That is F1, which counts the two mistakes alike.",
                    "それは F1 で、2種類の間違いを同じ重さで数えています。",
                ),
            ),
            (
                PHOTOS.precision,
                Phrase(
                    "That is the precision, in which a blurred photo left behind counts for "
                    "nothing.",
                    "それは適合率です。消し残したピンぼけの写真が、まったく数えられていません。",
                ),
            ),
        ],
        picture=lambda plots: plots.f_by_beta(PHOTOS),
        reveal=Phrase(
            "A good photo deleted is a false alarm, so a miss weighs 1/4 and β is 0.5. F0.5 is "
            "about 0.89. The app is careful, which is what its users want, and F1 would have "
            "given it only 0.83.",
            "よい写真を消すのは誤検出なので、見逃しの重みは 1/4、β は 0.5 です。F0.5 は約 0.89 "
            "になります。利用者の望みどおりの慎重なアプリですが、F1 では 0.83 にしかなりません。",
        ),
    ),
    "misprint": Function(
        title=Phrase("Exercise 2: the misprint", "練習問題2：誤植のある式"),
        right=_from_rates,
        inputs=[
            {"p": 0.8, "r": 0.4, "beta": 2},
            {"p": 0.3, "r": 0.9, "beta": 0.5},
            {"p": 1, "r": 1, "beta": 3},
            {"p": 0, "r": 0.5, "beta": 2},
            {"p": 0.5, "r": 0, "beta": 2},
            {"p": 0, "r": 0, "beta": 2},
        ],
        mistakes=[
            (lambda p, r, b: _from_rates(p, r, b) * (1 + b) / (1 + b * b), MISPRINT),
            (lambda p, r, b: _from_rates(p, r, b**0.5), BETA_NOT_SQUARED),
            (lambda p, r, b: _from_rates(r, p, b), WEIGHT_MISPLACED),
        ],
        code="""
            if p == 0 and r == 0:
                return 0.0
            return (1 + beta**2) * p * r / (beta**2 * p + r)
        """,
        hints=[
            Phrase(
                "Put p = 1 and r = 1 into the misprinted formula. What is left above the line, "
                "and what below?",
                "誤植のある式に p = 1、r = 1 を代入してみましょう。分子と分母には、"
                "何が残りますか。",
            ),
            Phrase(
                "For a perfect classifier the top must equal the bottom. The bottom is right as "
                "it stands.",
                "完璧な分類器では、分子と分母が等しくなるはずです。分母は今のままで合っています。",
            ),
            Phrase(
                "With p and r at 1, the bottom is β² + 1 and the top is 1 + β. Change the top to "
                "match.",
                "p と r が1のとき、分母は β² + 1、分子は 1 + β です。分子を分母に合わせましょう。",
            ),
        ],
        reveal=Phrase(
            "The top had 1 + β for 1 + β². They agree at β = 1, the value that everybody tries "
            "first. Test a formula on a case whose answer you know, such as a perfect "
            "classifier, and away from its default.",
            "分子の 1 + β² が 1 + β になっていました。誰もが最初に試す β = 1 では、"
            "2つは同じ値です。式を確かめるときは、"
            "完璧な分類器のように答えがわかっている例を使い、標準以外の設定でも試しましょう。",
        ),
    ),
}

RETIRED: dict[str, Question] = {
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
