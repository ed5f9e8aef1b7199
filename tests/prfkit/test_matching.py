"""Rankings, sets and boxes: beside their peers, at their edges, and on what people pass."""

import re
from math import nan

import numpy as np
import pandas as pd
import pytest
from pycocotools import mask
from seqeval import metrics as seqeval
from seqeval.metrics.sequence_labeling import get_entities
from sklearn import metrics as sk

import prfkit as pk
from tests.prfkit import peers

seeds = pytest.mark.parametrize("seed", range(5))
EGG, NEAR, FAR = (0, 0, 10, 10), (1, 0, 11, 10), (50, 50, 60, 60)


def same(ours, theirs):
    np.testing.assert_allclose(ours, theirs, atol=1e-12)


def counts(m):
    return m.tp, m.fp, m.fn


@seeds
@pytest.mark.parametrize("k", [1, 5, 40])
def test_rankings_agree_with_trec_eval(seed, k):
    given = peers.searches(200, 15, seed)
    same(peers.measures(pk.rankings(*given), k), peers.trec(*peers.for_trec(*given), k))


@pytest.mark.parametrize(
    ("retrieved", "relevant", "expected"),
    [
        ("abcdef", "acfz", [0.4, 0.5, 0.586, 1, 0.542]),
        ("ba", "a", [0.2, 1, 0.631, 0.5, 0.5]),  # shorter than k
        ("", "a", [0, 0, 0, 0, 0]),
        ("ab", "", [0, nan, nan, 0, nan]),
        ("aab", "ab", [0.4, 1, 0.92, 1, 0.833]),  # the second a takes a place, and earns nothing
    ],
)
def test_one_query(retrieved, relevant, expected):
    r = pk.rankings([list(retrieved)], [set(relevant)])
    same(np.round(peers.measures(r, 5), 3).ravel(), expected)
    assert ("0/0" in str(r)) == (not relevant)


def test_trec_eval_gives_0_where_nothing_is_relevant():
    assert peers.trec({"q": {"a": 0}}, {"q": {"a": 1.0}}, 5) == [[0]] * 5


@seeds
def test_sets_agree_with_scikit_learn(seed):
    tables, sets = peers.tag_sets(300, 6, seed)
    m = pk.match_sets(*sets)
    labels = m.by_label()
    for name, peer in (
        ("precision", sk.precision_score),
        ("recall", sk.recall_score),
        ("f1", sk.f1_score),
    ):
        same(getattr(m, name), peer(*tables, average="micro"))
        same([getattr(x, name) for x in labels.values()], peer(*tables, average=None))
        each = getattr(m.by_example, name)
        same(np.nanmean(each), peer(*tables, average="samples", zero_division=nan))
        same(np.nan_to_num(each).mean(), peer(*tables, average="samples", zero_division=0))


@seeds
def test_names_agree_with_seqeval(seed):
    random, tags = np.random.default_rng(seed), ["O", "O", "B-PER", "I-PER", "B-LOC", "I-LOC"]
    true = random.choice(tags, (80, 9))
    said = np.where(random.random(true.shape) < 0.2, random.choice(tags, true.shape), true)
    both = true.tolist(), said.tolist()
    m = pk.match_sets(*([get_entities(row) for row in rows] for rows in both))
    report = seqeval.classification_report(*both, output_dict=True)
    for name, x in {"micro avg": m, **m.by_label(key=lambda span: span[0])}.items():
        same([x.precision, x.recall, x.f1, x.tp + x.fn], [*report[name].values()])


def test_repeats_count_in_a_list_and_not_in_a_set():
    true, said = ["a", "a", "b"], ["a", "a", "a", "c"]
    assert counts(pk.match_sets([true], [said])) == (2, 2, 1)
    assert counts(pk.match_sets([true], [said]).by_label()["a"]) == (2, 1, 0)
    assert counts(pk.match_sets([set(true)], [said])) == (1, 3, 1)
    assert counts(pk.match_sets([true], [set(said)])) == (1, 1, 2)


def test_empty_sets():
    m = pk.match_sets([set(), {"a"}, []], [set(), [], {"a"}])
    same(m.by_example.precision, [nan, nan, 0])
    same(m.by_example.recall, [nan, 0, nan])
    same(m.by_example.f1, [nan, 0, 0])
    assert "0/0" in str(m.by_example) and "0/0" not in str(m)
    nothing = pk.match_sets([[]], [[]])
    assert np.isnan(nothing.f1) and nothing.by_label() == {} and not hasattr(m, "accuracy")


@pytest.mark.parametrize(
    "form", [tuple, np.array, pd.Series, iter, lambda x: dict(enumerate(x)).values()]
)
def test_any_container_gives_the_same(form):
    a, b = [[3, 4], [5, 6]], [[4, 7], [6, 5]]
    for wrap in form, lambda rows: [form(row) for row in rows]:
        assert counts(pk.match_sets(wrap(a), wrap(b))) == (3, 1, 1)
        same(pk.rankings(wrap(a), wrap(b)).reciprocal_rank, [0.5, 1])


def test_tables_show_users_text_as_text_and_stay_short():
    labels = pk.match_sets([{"<b>", *map(str, range(99))}], [{"<b>"}]).by_label(lambda x: f"<{x}")
    assert len(str(labels).splitlines()) < 35 and "…" in str(labels)
    assert "&lt;0" in labels._repr_html_()


@seeds
def test_iou_agrees_with_pycocotools(seed):
    boxes = peers.detections(1, 8, seed, fewest=8)[1][0] * 1.5
    sized = np.hstack([boxes[:, :2], boxes[:, 2:] - boxes[:, :2]])
    ours = [[pk.iou(a, b) for b in boxes] for a in boxes]
    same(np.nan_to_num(ours), mask.iou(sized, sized, [0] * len(sized)))


@seeds
@pytest.mark.parametrize("min_iou", [0.1, 0.5, 0.75])
def test_boxes_agree_with_pycocotools(seed, min_iou):
    given = peers.detections(80, 6, seed)
    b = pk.match_boxes(*given, min_iou)
    same([b.average_precision(True), b.recall], peers.coco(*peers.for_coco(*given), min_iou))


@seeds
def test_plain_average_precision_is_that_of_the_hits_times_the_recall(seed):
    truth, predicted, scores = peers.detections(80, 6, seed)
    scores = [each.round(1) for each in scores]
    b = pk.match_boxes(truth, predicted, scores)
    is_hit = [n in found for found, x in zip(b.pairs, scores, strict=True) for n in range(len(x))]
    theirs = sk.average_precision_score(is_hit, np.concatenate(scores))
    same(b.average_precision(), theirs * b.recall)


def test_tied_scores_are_one_step_whatever_the_order_of_the_pictures():
    truth, scores = [[EGG], [EGG]], [[0.5], [0.5]]
    theirs = []
    for predicted in [[EGG], [FAR]], [[FAR], [EGG]]:
        assert pk.match_boxes(truth, predicted, scores).average_precision() == 0.25
        theirs.append(peers.coco(*peers.for_coco(truth, predicted, scores))[0])
    assert theirs[0] > theirs[1]


@pytest.mark.parametrize(
    ("truth", "predicted", "scores", "expected"),
    [
        ([EGG], [EGG, NEAR], [0.2, 0.9], (1, 1, 0, 1)),  # the higher score, not the better fit
        ([EGG], [], [], (0, 0, 1, 0)),
        ([], [EGG], [1], (0, 1, 0, nan)),
        ([], [], [], (0, 0, 0, nan)),
        ([(5, 5, 5, 9)], [(5, 5, 5, 9)], [1], (0, 1, 1, 0)),
        ([(0.1, 0, 0.3, 1)], [(0.1, 0, 0.5, 1)], [1], (1, 0, 0, 1)),  # 0.5, in decimals
        (np.uint8([(0, 0, 200, 200)]), np.uint8([(0, 0, 200, 150)]), np.uint8([9]), (1, 0, 0, 1)),
    ],
)
def test_one_picture(truth, predicted, scores, expected):
    b = pk.match_boxes([truth], [predicted], [scores])
    same([*counts(b), b.average_precision()], expected)
    same(b.average_precision(interpolated=True), expected[-1])


def test_a_box_of_no_area():
    assert np.isnan(pk.iou((1, 1, 1, 1), (1, 1, 1, 1))) and pk.iou((1, 1, 1, 1), EGG) == 0


def test_items_that_only_resemble_codes_are_compared():
    assert counts(pk.match_sets([{0, 1}, {1}], [{0, 1}, {0}])) == (2, 1, 1)
    assert counts(pk.match_sets([["B-52", "O"]], [["B-52", "F-16"]])) == (1, 1, 1)
    same(pk.rankings([[2, 0, 1]], [[0, 1]]).recall(2), [0.5])
    same(pk.rankings([[1, 0]], [{0, 1}]).recall(1), [0.5])


def test_nothing_that_was_passed_is_changed():
    scores = [[0.5]]
    pk.match_boxes([[EGG]], [[EGG]], scores)
    assert type(scores[0]) is list


@pytest.mark.parametrize(
    ("function", "arguments", "words"),
    [
        (pk.match_sets, [["late"], [{"late"}]], "truth[0] is 'late'. Pass a list or a set"),
        (pk.match_sets, [[{"a"}], [None]], "predicted[0] is None"),
        (pk.match_sets, [[{"a"}], [{"a": 1}]], "For a dictionary"),
        (pk.match_sets, [[{"a"}], [{"a"}, {"b"}]], "truth has 1 values and predicted has 2"),
        (pk.match_sets, [[], []], "at least one example"),
        (pk.match_sets, [[[["Paris", "LOC"]]], [[]]], "an ID or a tuple"),
        (pk.match_sets, [[[1, 0, 1]], [[0, 1, 1]]], "0 or 1 for each label"),
        (pk.match_sets, [np.eye(3), np.eye(3, dtype=bool)], "0 or 1 for each label"),
        (pk.match_sets, [pd.DataFrame(np.eye(2))] * 2, "0 or 1 for each label"),
        (pk.match_sets, [[["O", "B-PER"]], [["B-PER", "O"]]], "a tag for each word"),
        (pk.match_sets, [[["a", nan]], [["a"]]], "None, NaN or empty text"),
        (pk.match_sets, [[[""]], [[""]]], "empty text"),  # from splitting an empty field
        (pk.match_sets, [np.eye(2), [[0.9, 0.1], [0.3, 0.6]]], "0 or 1 for each label"),
        (pk.match_sets, [[["O", "S-PER"]], [["S-PER", "O"]]], "a tag for each word"),
        (pk.match_sets, [[["O", "PER"]], [["PER", "O"]]], "a tag for each word"),
        (pk.match_sets, [[["B-PER", "I-PER"]], [["B-PER", "B-PER"]]], "a tag for each word"),
        (pk.rankings, [[[1, 0, 1]], [[0.9, 0.2, 0.5]]], "0 or 1 for each label"),
        (pk.rankings, [[[2, 0]], np.array([[True, False, True]])], "0 or 1 for each label"),
        (pk.rankings, [[[(1, 0.9), (2, 0.5)]], [{1}]], "none can match"),
        (pk.rankings, [[[{"corpus_id": 1, "score": 0.9}]], [{1}]], "a list or a dict"),
        (
            pk.match_sets,
            [pd.Series([{1}, {2}]), pd.Series([{2}, {1}], index=[1, 0])],
            "same index in a different order",
        ),
        (pk.rankings, [[["a"]], ["a"]], "relevant[0] is 'a'"),
        (pk.rankings, [[{"a", "b"}], [{"a"}]], "retrieved[0] is a set, which has no order"),
        (pk.rankings, [[[1, 2]], [{"1"}]], "none can match"),
        (pk.rankings, [{"q": ["a"]}, {"q": {"a"}}], "For a dictionary"),
        (pk.rankings, [[["a"]], [{"a": 0}]], "For a dictionary"),
        (pk.rankings([["a"]], [{"a"}]).precision, [0], "k is 0"),
        (pk.rankings([["a"]], [{"a"}]).ndcg, [2.5], "k is 2.5"),
        (pk.iou, [(10, 0, 5, 10), EGG], "left ≤ right"),
        (pk.iou, [EGG, (0, 0, 5)], "b has something that is not a box"),
        (pk.match_boxes, [[[EGG], [(0, 9, 5, 2)]], [[], []], [[], []]], "truth[1] has"),
        (pk.match_boxes, [[EGG], [EGG], [[1]]], "truth[0] has"),
        (pk.match_boxes, [[[EGG]], [[(0, 0, nan, 1)]], [[1]]], "predicted[0] has"),
        (pk.match_boxes, [[[EGG]], [[EGG]], [[1, 2]]], "one score for each box"),
        (pk.match_boxes, [[[EGG]], [[EGG]], [[nan]]], "scores[0]"),
        (pk.match_boxes, [[[EGG]], [[EGG]], [[1]], 50], "min_iou is 50"),
    ],
)
def test_a_refusal_names_the_cause(function, arguments, words):
    with pytest.raises(ValueError, match=re.escape(words)):
        function(*arguments)
