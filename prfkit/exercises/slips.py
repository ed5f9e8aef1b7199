"""Mistakes that come up in several lessons, and the inputs that bring them out."""

from collections.abc import Callable, Sequence
from itertools import product

import numpy as np

from ..confusion import ConfusionMatrix
from ..counts import CELLS
from ..text import Phrase

SWAPPED = Phrase(
    "FP and FN are swapped. A false positive is a negative that was called positive.",
    "FP と FN が逆です。偽陽性は、実際は陰性なのに陽性と判定したものです。",
)
RECALL_FOR_PRECISION = Phrase(
    "That is the recall: FP and FN are swapped. Divide by everything that was called positive.",
    "それは再現率です。FP と FN が逆になっています。陽性と判定した数で割りましょう。",
)
PRECISION_FOR_RECALL = Phrase(
    "That is the precision: FP and FN are swapped. Divide by everything that really is positive.",
    "それは適合率です。FP と FN が逆になっています。実際の陽性の数で割りましょう。",
)
ONLY_RECALL = Phrase(
    "That is the recall. Divide by everything that was called positive.",
    "それは再現率です。陽性と判定したものすべての数で割ってください。",
)
BOTH_SWAPPED = Phrase(
    "Precision and recall are swapped. Precision divides by the predicted positives.",
    "適合率と再現率が逆です。適合率の分母は、陽性と予測した数です。",
)
WHOLE_DENOMINATOR = Phrase(
    "The denominator is wrong: you divided by all the examples.",
    "分母が違います。データ全体の数で割っています。",
)
ACCURACY = Phrase(
    "That is the accuracy, which counts every right call out of all the examples.",
    "それは正解率です。正解率は、データ全体のうち判定が当たった割合です。",
)
BRACKETS = Phrase(
    "The denominator needs brackets: Python divides before it adds.",
    "分母をかっこで囲みましょう。Python は、足し算より先に割り算をします。",
)

# Three ordinary cases in which FP differs from FN, then every pattern of zeros.
COUNTS = [
    dict(zip(CELLS, counts, strict=True))
    for counts in [
        (6, 2, 9, 13),
        (7, 11, 1, 4),
        (20, 3, 8, 50),
        *product((5, 0), (4, 0), (3, 0), (7, 0)),
    ]
]


def matrix(tp: int, fp: int, fn: int, tn: int = 0) -> ConfusionMatrix:
    return ConfusionMatrix(tp=tp, fp=fp, fn=fn, tn=tn)


def metric(name: str) -> Callable[..., float]:
    """A metric as a function of TP, FP, FN and TN."""
    return lambda *counts: getattr(matrix(*counts), name)


def arrays(**columns: Sequence[float]) -> dict[str, object]:
    return {name: np.array(values) for name, values in columns.items()}
