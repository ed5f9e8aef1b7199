"""The headers that are understood unasked."""

import re
from enum import IntEnum
from itertools import product

from ..inputs import plain
from .sheets import INVISIBLE, Row

TALLY = re.compile(
    r"n|cnt|num|size|total|(row|sample|case)?(counts?|freq|frequency)|(count|sum|number)of.*"
    r"|(n|num)(rows|cases|samples|examples|obs)|anzahl|(.*の)?(件数|個数|人数|度数|頻度)(/.*)?"
    r"|数|合計(/.*)?|カウント"
)
WEIGHT = re.compile(r"(sample|sampling|case|survey|row)?(weights?|wt|wgt)|w|重み|ウ[エェ]イト")
EVERYDAY = {"num", "size", "total", "w"}  # tallies or weights only where each outcome has one row


class Rank(IntEnum):
    """Where several headers fit one role, the lowest wins."""

    USUAL = 0
    SPECIFIC = 1
    LABEL = 2  # other tools call the prediction this
    VAGUE = 3


def keys_of(row: Row) -> list[str]:
    """Headers without their case, width and spacing. A row at once, since it may be very wide.

    >>> keys_of(["Ground Truth", "ｙ_pred"])
    ['groundtruth', 'ypred']
    """
    joined = "\0".join(cell[:200].replace("\0", "") for cell in row)
    if not joined.isascii():
        joined = joined.translate(INVISIBLE)
    joined = "".join(plain(joined).split())
    return joined.replace("_", "").replace(".", "").replace("-", "").split("\0")


def _each(*parts: str) -> list[str]:
    """Every way to take one word from each part, where - stands for none."""
    return keys_of(["".join(words) for words in product(*map(str.split, parts))])


_ENDINGS = "- label labels class value"
_NAMES = [
    ("truth", Rank.VAGUE, _each("target obs observed reference outcome", _ENDINGS)),
    ("truth", Rank.VAGUE, _each("y y_test class labels ラベル クラス 目的変数 実績 実測値")),
    ("truth", Rank.SPECIFIC, _each("true actual gold ground_truth gt", _ENDINGS)),
    ("truth", Rank.SPECIFIC, _each("label class y", "true actual")),
    ("truth", Rank.SPECIFIC, _each("truth correct real", "label class")),
    ("truth", Rank.SPECIFIC, _each("正解 実際 実際の 真 真の 教師", "ラベル クラス 値")),
    ("truth", Rank.LABEL, _each("label")),
    ("truth", Rank.USUAL, _each("y_true actual truth 正解 実際")),
    ("pred", Rank.SPECIFIC, _each("pred predicted prediction", _ENDINGS)),
    ("pred", Rank.SPECIFIC, _each("label class y", "pred predicted")),
    ("pred", Rank.SPECIFIC, _each("preds predictions y_hat scored_labels")),
    ("pred", Rank.SPECIFIC, _each("予測 推論 推定", "ラベル クラス 値 結果")),
    ("pred", Rank.USUAL, _each("y_pred predicted prediction 予測")),
    (
        "score",
        Rank.SPECIFIC,
        _each("- y y_pred pred predict predicted prediction", "prob proba probs probability score"),
    ),
    ("score", Rank.SPECIFIC, _each("scores probabilities scored_probabilities")),
    ("score", Rank.SPECIFIC, _each("予測 陽性 推定", "確率 スコア")),
    ("score", Rank.VAGUE, _each("confidence 確信度 信頼度")),
    ("score", Rank.USUAL, _each("y_score score probability スコア 確率")),
]
KNOWN = {key: (role, rank) for role, rank, keys in _NAMES for key in keys}
