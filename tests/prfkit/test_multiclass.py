import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as oracle

import prfkit as pk
from prfkit import ConfusionMatrix, MulticlassMatrix

EGGS = MulticlassMatrix([[90, 5, 5], [10, 30, 0], [6, 2, 2]], ["raw", "soft", "hard"])
NAMES = [[0, 1, 2, 5], [-3, 7, 10**12, 0], ["cat", "dog", "鳥", "ant"], [0.0, 1.0, 2.0, 3.0]]
rows = st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=1, max_size=30)


@pytest.mark.filterwarnings("ignore:A single label")
@given(rows, st.sampled_from(NAMES), st.booleans(), st.sampled_from([0, 1]), st.data())
@pytest.mark.filterwarnings("ignore:The truth and the predictions share no label")
def test_it_agrees_with_scikit_learn(pairs, names, lists_all, zero_division, data):
    truth, said = ([names[index] for index in side] for side in zip(*pairs, strict=True))
    weight = st.sampled_from([0.1, 1, 2.5] + [0] * lists_all)
    weights = st.lists(weight, min_size=len(pairs), max_size=len(pairs)).filter(any)
    options = {
        "labels": names if lists_all else None,
        "sample_weight": data.draw(st.none() | weights),
    }
    m = MulticlassMatrix.from_predictions(truth, said, **options)
    assert m.to_array() == pytest.approx(oracle.confusion_matrix(truth, said, **options))
    folded = oracle.multilabel_confusion_matrix(truth, said, **options)
    assert np.array([m[label].to_array() for label in m]) == pytest.approx(folded, abs=1e-9)
    assert m.accuracy == pytest.approx(m.average("recall", "weighted"))
    options |= {"beta": 2, "zero_division": zero_division}
    for average in ["macro", "micro", "weighted", None]:
        theirs = oracle.precision_recall_fscore_support(truth, said, average=average, **options)
        plain = {key: value for key, value in options.items() if key != "beta"}
        ours = [
            pk.precision_score(truth, said, average=average, **plain),
            pk.recall_score(truth, said, average=average, **plain),
            pk.fbeta_score(truth, said, average=average, **options),
        ]
        assert np.array(ours) == pytest.approx(np.array(theirs[:3]))


def test_the_three_kinds_of_egg():
    assert [EGGS[label].recall for label in EGGS.labels] == [0.9, 0.75, 0.2]
    assert round(EGGS.accuracy, 3) == 0.813
    for metric, how in [
        *((x, "micro") for x in ["precision", "recall", "f1"]),
        ("recall", "weighted"),
    ]:
        assert EGGS.average(metric, how) == pytest.approx(EGGS.accuracy)
    assert [round(EGGS.average("f1", how), 3) for how in ["macro", "weighted"]] == [0.629, 0.806]
    precision, recall = EGGS.average("precision"), EGGS.average("recall")
    assert round(2 * precision * recall / (precision + recall), 3) == 0.632


@pytest.mark.parametrize("kind", [np.int8, np.uint8, np.uint64, np.float32, object, "category"])
def test_any_kind_of_column_gives_the_same_counts(kind):
    truth, said = np.random.default_rng(0).integers(0, 120, (2, 70_000))
    m = MulticlassMatrix.from_predictions(
        pd.Series(truth).astype(kind), pd.Series(said).astype(kind)
    )
    assert m.labels == list(range(120))
    assert (m.to_array() == oracle.confusion_matrix(truth, said)).all()


def test_an_undefined_class_is_named():
    truth, said = ["a", "b", "c"], ["a", "b", "b"]
    with pytest.warns(UserWarning, match="Precision is undefined .* for 'c'.*zero_division"):
        assert math.isnan(pk.precision_score(truth, said, average="macro"))
    with pytest.warns(UserWarning, match="'c': Precision is undefined"):
        assert pk.precision_score(truth, said, average="macro", zero_division="warn") == 0.5
    assert np.isnan(pk.precision_score(truth, said, average=None)).tolist() == [False, False, True]
    assert "c: Precision is undefined" in str(
        MulticlassMatrix.from_predictions(truth, said).table()
    )


def test_a_class_of_weight_zero_is_left_out():
    m = MulticlassMatrix.from_predictions([0, 1, 2], [0, 1, 2], sample_weight=[0.1, 0.2, 0])
    assert m.labels == [0, 1]
    assert m[0] == pk.ConfusionMatrix.from_predictions([1, 0], [1, 0], sample_weight=[0.1, 0.2])


@pytest.mark.parametrize(
    ("truth", "said", "options", "words"),
    [
        ([0, 1, 2], [0, 1, 2], {"average": "binary"}, "y_true: 0, 1, 2.*average="),
        ([0, 1, 2], ["0", "1", "2"], {}, "look alike"),
        ([0, 1, 2], ["a", "b", "c"], {}, "Text labels meet numbers"),
        (["Cat", "dog", "ant"], ["cat ", "dog", "ant"], {}, "'Cat', 'cat '"),
        ([0, 1, 2], [0, None, 2], {}, "position 1"),
        ([0, 1, 2], [0.2, 0.7, 0.1], {}, "scores"),
        ([0, 1, 2], np.eye(3), {}, r"shape \(3, 3\)"),
        (range(1001), range(1001), {}, "1,001 different values.*ID or a score"),
        (range(600), range(600, 1200), {}, "1,200 different values"),
        ([0, 1, 2], [0, 1, 2], {"labels": [0, 1]}, "leaves out 2"),
        ([0, 1, 2], [0, 1, 2], {"labels": [0, 1, 2, 1]}, "twice"),
        ([0, 1, 2], [0, 1, 2], {"pos_label": 2}, "no pos_label"),
        ([0, 1, 2], [0, 1, 2], {"average": "mean"}, "'macro'"),
    ],
)
def test_bad_input_is_named(truth, said, options, words):
    with pytest.raises(ValueError, match=words):
        pk.f1_score(truth, said, **{"average": "macro"} | options)


@pytest.mark.parametrize(
    "counts", [[[1, 2]], [[1, 2], [3]], [[1.5]], [[-1]], [[math.nan]], [["1"]]]
)
def test_a_table_must_be_square_and_whole(counts):
    with pytest.raises(ValueError, match="square table"):
        MulticlassMatrix(counts)


def test_counts_in_the_billions_stay_exact():
    m = MulticlassMatrix(np.full((3, 3), 2_000_000_001, dtype=np.int32))
    assert m[0] == ConfusionMatrix(
        tp=2_000_000_001, fp=4_000_000_002, fn=4_000_000_002, tn=8_000_000_004
    )


def test_it_shows_as_a_table_of_text():
    assert "Actually soft  10" in str(EGGS)
    assert "Macro average" in str(EGGS.table())
    assert "<b>" not in MulticlassMatrix([[1]], ["<b>"])._repr_html_()
    assert "30 of 1000 classes" in str(MulticlassMatrix.from_predictions(range(1000), range(1000)))
    pk.set_language("ja")
    assert "実際は soft" in EGGS._repr_html_()


@pytest.mark.parametrize("score", [pk.precision_score, pk.recall_score, pk.f1_score])
@pytest.mark.parametrize("average", ["macro", "micro", "weighted"])
def test_sides_that_share_no_label_score_0_with_one_warning(score, average):
    with pytest.warns(UserWarning, match="y_true: 'cat', 'dog'; y_pred: 'C', 'D'") as warnings:
        assert score(["cat", "dog", "cat"], ["C", "D", "C"], average=average) == 0.0
    assert [warning.filename for warning in warnings] == [__file__]


def test_shared_labels_that_are_all_wrong_get_no_warning(recwarn):
    assert pk.f1_score([0, 1, 2], [1, 2, 0], average="macro") == 0.0 and not recwarn
