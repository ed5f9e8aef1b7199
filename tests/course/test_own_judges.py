"""The judges of tables, models and labels accept any right way, and name each mistake."""

import numpy as np
import pandas as pd
import pytest
from sklearn import model_selection as splits
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import brier_score_loss, cohen_kappa_score, confusion_matrix, precision_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils import resample

import prfkit as pk
from course.publishing.syllabus import Course

pytestmark = pytest.mark.slow
PARTS = pd.read_csv(pk.datasets.path("sample_notes.csv"))
ALARMS = PARTS.query("actual == 'ok' and predicted == 'defect'")
MODEL_LABELLED = [1, 6, 7, 10, 11, 13, 14, 18, 20]


def is_judged(name, answer, words):
    """With no words, it must be right."""
    reply = pk.check(name, answer)
    assert reply.status == ("wrong" if words else "right") and words in reply.message, reply.message


def test_the_notes_are_on_the_sample_s_parts_and_show_what_the_lesson_says():
    assert PARTS.iloc[:, :4].equals(pd.read_csv(pk.datasets.sample_file()))
    wet = PARTS[PARTS.note.str.contains("oil|wet|water|Grease")]
    assert wet.predicted.value_counts().to_dict() == {"defect": 4, "ok": 2}
    assert set(wet.actual) == {"ok"}
    source = Course().lessons[7].read_text(encoding="utf-8")
    for row in ALARMS.itertuples():
        for note in row.note, row.note_ja:
            assert f"| {row.part} | {row.score:.2f} | {note} |" in source


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (pd.crosstab(PARTS.actual, PARTS.predicted, margins=True), ""),
        (PARTS.groupby(["actual", "predicted"]).size().unstack().iloc[::-1], ""),
        (pd.crosstab(PARTS.predicted, PARTS.actual), "swapped"),
        (pd.crosstab(PARTS.actual, PARTS.predicted, normalize=True), "not shares"),
        (pd.crosstab(PARTS.actual, PARTS.score), "headed defect and ok"),
        (PARTS, "headed defect and ok"),
        ([[13, 11], [5, 171]], "not a pandas table"),
    ],
)
def test_a_crosstab(answer, words):
    is_judged("08.crosstab", answer, words)


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda x: x.query("actual != predicted == 'defect'").sort_values("score"), ""),
        (lambda x: x.loc[x.actual.eq("ok") & x.predicted.ne("ok")].reset_index(), ""),
        (lambda x: x.query("actual != predicted == 'ok'"), "the misses"),
        (lambda x: x.query("actual != predicted"), "all the mistakes"),
        (lambda x: x.query("predicted == 'defect'"), "all the positive predictions"),
        (lambda x: x.query("actual == 'ok' or predicted == 'defect'"), "not with |"),
        (lambda x: (x.actual == "ok") & (x.predicted == "defect"), "square brackets"),
        (lambda x: x[(x.actual == "ok") and (x.predicted == "defect")], "Join masks with &"),
        (lambda x: x[x["truth"] == "ok"], "KeyError"),
        (lambda _x: ALARMS, "another table"),
        (ALARMS, "not callable"),
    ],
)
def test_the_false_positives(answer, words):
    is_judged("08.false_positives", answer, words)


def fitted(rows=lambda y: np.arange(len(y)), **options):
    def fit(x, y):
        chosen = rows(y)
        return LogisticRegression(**options).fit(x[chosen], y[chosen])

    return fit


def drawn(label):
    """Rows of this class, drawn until there are as many as of the other."""

    def rows(y):
        ours, others = np.flatnonzero(y == label), np.flatnonzero(y != label)
        return np.append(resample(ours, n_samples=len(others), random_state=0), others)

    return rows


WEIGHTED, COPIED = fitted(class_weight="balanced"), fitted(drawn(1))


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ([fitted(class_weight={0: 1, 1: 14}), COPIED], ""),
        ([WEIGHTED, fitted(drawn(0))], ""),
        ([fitted(), COPIED], "In with_weights, the positives still count for less"),
        ([WEIGHTED, fitted(lambda y: np.arange(len(y)).repeat(14))], "In with_copies, the pos"),
        ([WEIGHTED, WEIGHTED], "uses class weights"),
        ([fitted(class_weight={0: 1, 1: 200}), COPIED], "much more"),
        ([lambda _x, _y: LogisticRegression(), COPIED], "not return a fitted model"),
        ([WEIGHTED, lambda x, y: COPIED(x, np.sort(y))], "its own label"),
        ([WEIGHTED, lambda x, y: LogisticRegression().fit(x.repeat(2, axis=0), y)], "ValueError"),
    ],
)
def test_weights_and_copies(answer, words):
    is_judged("10.rebalance", answer, words)


def evaluation(folds, *steps, chooses_first=False):
    def predictions(x, y, part):
        model = make_pipeline(*steps or (SelectKBest(k=25), LogisticRegression()))
        x = SelectKBest(k=25).fit_transform(x, y) if chooses_first else x
        return splits.cross_val_predict(model, x, y, cv=folds.split(x, y, part))

    return predictions


@pytest.mark.parametrize(
    "answer",
    [
        *(evaluation(splits.GroupKFold(n)) for n in (2, 3, 10)),
        *(evaluation(splits.StratifiedGroupKFold(shuffle=True, random_state=n)) for n in range(8)),
        evaluation(splits.GroupKFold(), StandardScaler(), SelectKBest(k=25), LogisticRegression()),
        evaluation(splits.GroupKFold(), SelectKBest(k=25), KNeighborsClassifier()),
    ],
)
def test_any_repair_of_the_pipeline_is_right(answer):
    is_judged("13.repair", answer, "")


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (evaluation(splits.GroupKFold(), chooses_first=True), "inside each training fold"),
        (evaluation(splits.KFold(shuffle=True, random_state=0)), "in the same fold"),
        (evaluation(splits.KFold()), "in the same fold"),
        (evaluation(splits.StratifiedKFold()), "in the same fold"),
        (evaluation(splits.GroupKFold(), LogisticRegression()), "chooses 25 columns"),
        (lambda x, y, _part: LogisticRegression().fit(x, y).predict(x), "did not learn from"),
        (lambda _x, y, _part: np.zeros(len(y)), "should have found"),
        (lambda *_data: 0.5, "one prediction"),
    ],
)
def test_half_a_repair_is_told_what_is_left(answer, words):
    is_judged("13.repair", answer, words)


@pytest.mark.parametrize("marked", [[1, 6], [5, 4, 1, 20, 20], [], [*range(1, 21)], MODEL_LABELLED])
def test_the_reader_gets_their_own_kappa_however_they_list_their_labels(marked, language, capsys):
    ours, theirs = (np.isin(range(1, 21), x) for x in (marked, MODEL_LABELLED))
    for answer in marked, set(marked), ours.astype(int).tolist():
        is_judged("14.twenty_messages", answer, "")
        assert f" {cohen_kappa_score(ours, theirs):.2f}" in capsys.readouterr().out


@pytest.mark.parametrize("answer", [[0, 5], [21], ["1, 6"], [1.6], None])
def test_what_is_not_a_message_s_number_gets_no_kappa(answer):
    is_judged("14.twenty_messages", answer, "from 1 to 20")


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("08.false_positives", lambda _table: ...),
        ("10.rebalance", [WEIGHTED, lambda _x, _y: ...]),
        ("13.repair", lambda *_data: ...),
        ("14.twenty_messages", [...]),
    ],
)
def test_an_answer_that_is_not_filled_in_is_no_try(name, answer):
    assert pk.check(name, answer).status == "unattempted"


def by_the_matrix(y_true, y_pred):
    counts = confusion_matrix(y_true, y_pred)
    np.fill_diagonal(counts, 0)
    return np.unravel_index(counts.argmax(), counts.shape)


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("09.mcnemar", lambda y, a, b: pk.difference(y, a, b, "accuracy").p_value),
        ("10.brier_function", brier_score_loss),
        ("11.commonest", by_the_matrix),
        ("11.commonest", lambda y, x: pd.DataFrame({0: y, 1: x})[y != x].value_counts().idxmax()),
        ("11.town_birds", lambda counts, shares: np.diag(counts) @ shares / counts[0].sum()),
        (
            "12.weighted",
            lambda y, x, w: precision_score(y, x, sample_weight=w, zero_division=np.nan),
        ),
        ("14.kappa", cohen_kappa_score),
    ],
)
def test_a_library_s_way_to_a_function_is_right(name, answer):
    is_judged(name, answer, "")
