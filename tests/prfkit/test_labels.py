import math

import numpy as np
import pandas as pd
import pytest

import prfkit as pk
from prfkit import ConfusionMatrix
from prfkit.confusion import CHUNK

TRUTH, SAID = [1, 0, 1, 1, 0, 1, 1, 0], [0, 0, 1, 1, 0, 0, 1, 1]
PATIENTS = ConfusionMatrix(tp=3, fp=1, fn=2, tn=2)
count = ConfusionMatrix.from_predictions

FORMS = [
    list,
    tuple,
    pd.Series,
    pd.DataFrame,
    pd.Categorical,
    lambda x: pd.Series(x, dtype="Int64"),
    lambda x: pd.Series(x, dtype="boolean"),
    lambda x: np.reshape(x, (-1, 1)),
    lambda x: [[int, float, bool][n % 3](value) for n, value in enumerate(x)],
    lambda x: np.array(
        [[np.int8, float, np.bool_][n % 3](v) for n, v in enumerate(x)], dtype=object
    ),
    *(lambda x, kind=kind: np.array(x, dtype=kind) for kind in ["?", "u1", ">i4", "f4", "O"]),
]


@pytest.mark.parametrize("form", FORMS)
def test_every_container_and_type_gives_the_same_counts(form):
    assert count(form(TRUTH), form(SAID)) == count(form(TRUTH), SAID) == PATIENTS


def test_one_is_positive_beside_minus_one():
    assert count(2 * np.array(TRUTH) - 1, 2 * np.array(SAID) - 1) == PATIENTS


@pytest.mark.parametrize("container", [list, np.array, pd.Series])
@pytest.mark.parametrize("labels", [(1, 2), ("well", "ill"), ("なし", "あり"), (0.5, 1.5), (1, 0)])
def test_other_labels_need_pos_label_except_for_accuracy(labels, container):
    truth, said = (container([labels[x] for x in column]) for column in (TRUTH, SAID))
    assert count(truth, said, pos_label=labels[1]) == PATIENTS
    assert pk.accuracy_score(truth, said) == 0.625
    if labels != (1, 0):
        for attempt in (lambda: count(truth, said), lambda: pk.roc_auc_score(truth, range(8))):
            with pytest.raises(ValueError, match="pos_label") as error:
                attempt()
            assert all(repr(label) in str(error.value) for label in labels)


def test_a_sample_of_negatives_alone_is_valid():
    assert pk.confusion_matrix(["raw"] * 3, ["raw"] * 3, pos_label="boiled").tolist() == [
        [3, 0],
        [0, 0],
    ]


@pytest.mark.parametrize(
    ("truth", "said", "pos_label", "words"),
    [
        (["a", "b"], ["a", "b"], "c", ["'c'", "'a'", "'b'"]),
        (["boiled"], ["boiled"], "Boiled ", ["'Boiled '", "'boiled'"]),
        (["boiled"], ["boiled"], "boild", ["'boild'", "'boiled'"]),
        ([1, 1], [1, 1], "1", ["'1'"]),
        ([0, 1], [0, 1], 2, ["pos_label=2"]),
        ([0, 1], [0, 1], [1], ["pos_label=[1]"]),
        ([0, 1], [-1, 1], None, ["y_true: 0, 1", "y_pred: -1, 1"]),
        (["1", "0"], [1, 0], None, ["y_true: '1', '0'", "y_pred: 0, 1"]),
        (["1", 1], [1, 1], None, ["'1', 1"]),
        (["yes"], [1], "yes", ["y_true: 'yes'", "y_pred: 1"]),
        ([0, 1, 2], [0, 1, 1], 1, ["y_true: 0, 1, 2", "y_pred: 0, 1"]),
        (["Yes", "yes ", "ｙｅｓ"], ["Yes"] * 3, "Yes", ["look alike", "'yes '", "'ｙｅｓ'"]),
        ([0, 1], [0.2, 0.9], None, ["from_scores"]),
        ([0, 1], np.array([0.2, 0.9], dtype="f4"), None, ["from_scores"]),
        ([0, 1], [[0.8, 0.2], [0.1, 0.9]], None, ["[:, 1]"]),
        ([0, 1, 1], [0, 1], None, ["3", "2"]),
        ([], [], None, ["0 values"]),
        ({0, 1}, [0, 1], None, ["set"]),
        ("01", [0, 1], None, ["str"]),
        ([[0], [1, 1]], [0, 1], None, ["one value for each"]),
    ],
)
def test_bad_labels_get_an_error_that_names_them(truth, said, pos_label, words):
    with pytest.raises(ValueError) as error:
        count(truth, said, pos_label)
    assert [word for word in words if word not in str(error.value)] == []


@pytest.mark.parametrize(
    "column",
    [
        [1, 0, math.nan, math.nan],
        [1, 0, None, 1],
        [1, 0, pd.NA, 1],
        ["a", "b", math.nan, "a"],
        pd.Series([1, 0, None, 1], dtype="Int64"),
        pd.Series(["a", "b", None, "a"], dtype="string"),
        np.ma.array([1, 0, 1, 1], mask=[0, 0, 1, 0]),
    ],
)
def test_a_missing_value_is_reported_by_its_first_position(column):
    for name, attempt in {
        "y_true": lambda: count(column, [1, 0, 1, 1]),
        "y_pred": lambda: count([1, 0, 1, 1], column),
        "y_score": lambda: pk.sweep([1, 0, 1, 1], column),
    }.items():
        with pytest.raises(ValueError, match=f"{name} has a missing value at position 2"):
            attempt()


@pytest.mark.parametrize("stray", [2, -1, 256])
def test_a_stray_label_in_a_late_chunk_is_noticed(stray):
    truth = np.arange(2 * CHUNK + 5) % 2
    assert count(truth, truth) == ConfusionMatrix(tp=CHUNK + 2, fp=0, fn=0, tn=CHUNK + 3)
    with pytest.raises(ValueError, match="3 different labels"):
        count(truth, np.append(truth[:-1], stray))


def test_series_in_another_order_are_refused_but_a_split_goes_by_position():
    truth = pd.Series(TRUTH)
    with pytest.raises(ValueError, match="different order"):
        count(truth, pd.Series(SAID)[::-1])
    split = pd.Series(TRUTH, index=[40, 7, 19, 3, 88, 2, 61, 5])
    assert count(split, SAID) == count(split, pd.Series(SAID)) == PATIENTS


@pytest.mark.parametrize("container", [list, np.array, pd.Series, pd.Categorical])
@pytest.mark.parametrize("blank", ["", " ", "\u3000"])
def test_a_blank_is_a_missing_label_class_group_or_unit(blank, container):
    many, two = container(["a", "b", blank, "c"]), container(["a", "a", blank, blank])
    for attempt in [
        lambda: pk.MulticlassMatrix.from_predictions(many, many),
        lambda: pk.MulticlassMatrix.from_predictions(many, many, sample_weight=[0, 1, 1, 1]),
        lambda: pk.MulticlassMatrix(np.eye(4), many),
        lambda: pk.f1_score(list("abcc"), many, average="macro"),
        lambda: pk.accuracy_score(two, two),
        lambda: pk.roc_auc_score(two, range(4), pos_label="a"),
        lambda: pk.difference(list("aabb"), list("abab"), two, "kappa"),
        lambda: pk.by_group(TRUTH[:4], SAID[:4], many),
        lambda: pk.interval_by_unit(TRUTH[:4], SAID[:4], many),
    ]:
        with pytest.raises(ValueError, match="missing value at position 2"):
            attempt()


@pytest.mark.parametrize("written", ["NA", "n/a", "nan", "<NA>", "NULL"])
def test_a_missing_value_written_as_text_is_a_class_only_if_it_is_listed(written):
    column = ["EU", "US", written]
    with pytest.raises(ValueError, match="labels="):
        pk.MulticlassMatrix.from_predictions(column, column)
    assert pk.MulticlassMatrix.from_predictions(column, column, column).kappa == 1
    assert pk.accuracy_score(column[1:], column[1:]) == 1  # one of two labels is a label


def test_any_two_series_of_a_call_must_be_in_one_order():
    said, weights = pd.Series(SAID), pd.Series(range(1, 9))[::-1]
    with pytest.raises(ValueError, match="different order"):
        pk.f1_score(TRUTH, said, sample_weight=weights)
