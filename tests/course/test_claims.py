"""What the lessons say on the strength of a simulation or a split, tried on other seeds."""

import json

import numpy as np
import pytest
from scipy import stats
from sklearn.calibration import CalibratedClassifierCV
from sklearn.datasets import load_digits
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import (
    GroupKFold,
    KFold,
    StratifiedKFold,
    cross_val_predict,
    cross_val_score,
    train_test_split,
)
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeClassifier

import prfkit as pk

pytestmark = pytest.mark.slow
PIXELS, DIGIT = load_digits(return_X_y=True)
X, Y = PIXELS / 16, (DIGIT == 8).astype(int)
COSTS = {"fp_cost": 1, "fn_cost": 5}


def logistic(**more):
    return LogisticRegression(solver="newton-cholesky", tol=1e-10, **more)


def shuffled(seed):
    return StratifiedKFold(5, shuffle=True, random_state=seed)


def held_out(model, pixels, folds=5):
    return cross_val_predict(model, pixels, Y, cv=folds, method="predict_proba")[:, 1]


def splits(training_seed, count):
    """Lesson 07's validation and test sweeps, and the weighted model's test sweep."""
    x, x_rest, y, y_rest = train_test_split(
        X, Y, train_size=599, stratify=Y, random_state=training_seed
    )
    plain, weighted = (
        logistic(class_weight=weights).fit(x, y).predict_proba(x_rest)[:, 1].round(2)
        for weights in (None, {0: 1, 1: 5})
    )
    for seed in range(count):
        val, test = train_test_split(
            np.arange(len(y_rest)), test_size=0.5, stratify=y_rest, random_state=seed
        )
        parts = (val, plain), (test, plain), (test, weighted)
        yield [pk.sweep(y_rest[rows], scores[rows]) for rows, scores in parts]


def costs(val, test, weighted):
    cuts = test.at(0.5), test.at(val.cheapest_threshold(**COSTS)), weighted.at(0.5)
    return [cm.cost(**COSTS) for cm in cuts]


@pytest.fixture(scope="module")
def many_splits():
    return [parts for seed in range(40) for parts in splits(seed, 5)]


def test_05_beta_squared_is_not_the_ratio_of_costs():
    one = pk.ConfusionMatrix(tp=5, fp=0, fn=5, tn=990)
    two = pk.ConfusionMatrix(tp=10, fp=40, fn=0, tn=950)
    assert one.fbeta(2) == pytest.approx(two.fbeta(2)) and two.fbeta(6**0.5) > one.fbeta(6**0.5)
    assert [x.cost(fp_cost=1, fn_cost=c) for c in (6, 8) for x in (one, two)] == [30, 40, 40, 40]


def test_07_class_weights_win_with_this_training_part_and_are_level_over_many(many_splits):
    _default, tuned, weighted = np.array([costs(*parts) for parts in splits(0, 100)]).T
    assert (weighted < tuned).mean() > 0.75
    default, tuned, weighted = np.mean([costs(*parts) for parts in many_splits], axis=0)
    assert weighted == pytest.approx(tuned, rel=0.05) and max(weighted, tuned) < 0.8 * default


def test_07_the_shortcut_flatters_by_about_three_points(many_splits):
    gaps = [b.at(b.best_threshold()).f1 - b.at(a.best_threshold()).f1 for a, b, _ in many_splits]
    assert min(gaps) >= 0 and np.mean(gaps) == pytest.approx(0.03, abs=0.007) and max(gaps) > 0.1


@pytest.mark.parametrize("metric", ["recall", "precision"])
def test_07_a_floor_just_met_fails_about_half_the_time_and_a_margin_helps(many_splits, metric):
    def broken(aim):
        cuts = [b.at(getattr(a, f"threshold_for_{metric}")(aim)) for a, b, _ in many_splits]
        return np.mean([getattr(cm, metric) < 0.9 for cm in cuts])

    assert 0.35 < broken(0.9) < 0.6 and 0 < broken(0.95) < 0.6 * broken(0.9)


def test_08_shuffled_folds_score_higher_than_folds_in_order():
    def f1(folds):
        return pk.f1_score(Y, cross_val_predict(logistic(), X, Y, cv=folds))

    assert round(f1(5), 2) == 0.74
    assert [f1(shuffled(seed)) for seed in range(6)] == pytest.approx([0.79] * 6, abs=0.02)


def test_09_overlapping_intervals_do_not_mean_luck_even_on_separate_sets():
    higher, lower = (pk.ConfusionMatrix(tp=x, fp=0, fn=1000 - x, tn=0) for x in (950, 925))
    assert higher.interval("accuracy")[0] < lower.interval("accuracy")[1]
    assert stats.fisher_exact([[950, 50], [925, 75]]).pvalue == pytest.approx(1 / 40, abs=0.002)


@pytest.mark.parametrize("seed", range(5))
def test_09_the_guesses_about_luck(seed):
    random = np.random.default_rng(seed)
    a, b = (random.binomial(100, x, 20_000) for x in (0.82, 0.8))
    assert (b >= a).mean() == pytest.approx(0.4, abs=0.03) and 5 < (a - b).std() < 6
    best = random.binomial(200, 0.8, (2000, 20)).max(axis=1) / 200
    assert np.median(best) == pytest.approx(0.85, abs=0.006) and (best > 0.8).mean() > 0.99
    heads = random.binomial(18, 0.5, 100_000)
    assert pk.check("09.coins", ((heads >= 14) | (heads <= 4)).mean())
    heads = random.binomial(2000, 0.5, 100_000)  # two equal models' disagreements
    p_values = 2 * stats.binom.sf(np.maximum(heads, 2000 - heads) - 1, 2000, 0.5)
    assert ((p_values <= 0.04) & (heads > 1000)).mean() == pytest.approx(1 / 50, abs=0.003)


def test_09_agreements_change_a_gap_in_f1_and_not_one_in_right_answers():
    def gap(more):
        truth, a, b = ([*x, *more] for x in ([1, 1, 0], [1, 1, 0], [1, 0, 0]))
        return pk.f1_score(truth, a) - pk.f1_score(truth, b)

    assert gap([1, 1]) < gap([0, 0]) / 2


def test_09_the_lead_in_ranking_holds_and_the_lead_in_f1_is_in_doubt():
    linear = held_out(LogisticRegression(), X)
    trees = [held_out(DecisionTreeClassifier(max_depth=6, random_state=x), X) for x in range(6)]
    assert all(pk.difference(Y, linear, x, "roc_auc").interval[0] > 0.05 for x in trees)
    lows = [pk.difference(Y, linear >= 0.5, x >= 0.5, "f1").interval[0] for x in trees]
    assert 0 < lows[0] < 0.01 and min(lows) < 0


@pytest.mark.parametrize("folds", [5, *map(shuffled, range(4))])
def test_10_naive_bayes_counts_evidence_twice_and_calibration_mends_it(folds):
    assert (PIXELS[Y == 1].var(axis=0) == 0).sum() == 12
    model, unrelated = GaussianNB(var_smoothing=0.1), PIXELS.copy()
    for label in 0, 1:  # each pixel as before, but now a witness of its own
        unrelated[label == Y] = np.random.default_rng(0).permuted(PIXELS[label == Y], axis=0)
    raw = held_out(model, PIXELS, folds)
    assert Y[raw > 0.99].mean() == pytest.approx(0.6, abs=0.07)
    wrong = [1 - Y[x > 0.99].mean() for x in (raw, held_out(model, unrelated, folds))]
    assert wrong[1] < wrong[0] / 2
    mended = held_out(CalibratedClassifierCV(model, method="isotonic"), PIXELS, folds)
    for loss in pk.brier_score_loss, pk.log_loss:
        assert loss(Y, mended) < loss(Y, np.full(len(Y), Y.mean())) < loss(Y, raw)
        assert loss(Y, mended) < loss(Y, raw) / 2


@pytest.mark.parametrize("seed", range(10))
def test_10_balancing_keeps_the_ranking_spoils_the_probabilities_and_acts_as_a_threshold(seed):
    random = np.random.RandomState(seed)
    inputs = random.normal(size=(20_000, 4))
    labels = random.binomial(1, 1 / (1 + np.exp(4 - inputs.sum(axis=1))))
    (x, x_test), (y, y_test) = np.split(inputs, 2), np.split(labels, 2)
    rows = np.arange(len(y)).repeat(np.where(y == 1, 14, 1))
    models = logistic().fit(x, y), logistic(class_weight="balanced").fit(x, y)
    plain, *balanced = (
        model.predict_proba(x_test)[:, 1] for model in (*models, logistic().fit(x[rows], y[rows]))
    )
    curve, brier = pk.sweep(y_test, plain), pk.brier_score_loss(y_test, plain)
    moved = curve.at(y.mean())
    assert curve.at(0.5).recall < 0.3 and moved.recall == pytest.approx(0.8, abs=0.04)
    for scores in balanced:
        cm = pk.sweep(y_test, scores).at(0.5)
        assert (cm.recall, cm.precision) == pytest.approx((moved.recall, moved.precision), abs=0.02)
        auc = pk.roc_auc_score(y_test, scores)
        assert auc == pytest.approx(pk.roc_auc_score(y_test, plain), abs=0.002)
        assert pk.brier_score_loss(y_test, scores) / brier == pytest.approx(3, abs=0.4)


def test_10_with_a_tree_balancing_can_improve_the_ranking():
    def auc(weights):
        tree = DecisionTreeClassifier(max_depth=6, class_weight=weights, random_state=0)
        return np.mean([pk.roc_auc_score(Y, held_out(tree, X, shuffled(x))) for x in range(4)])

    assert auc("balanced") > auc(None) + 0.005


def test_11_the_mended_box_is_the_real_matrix_s():
    said = cross_val_predict(GaussianNB(), PIXELS, DIGIT, cv=5)
    mended = np.where((DIGIT == 2) & (said == 8), 2, said)
    assert (mended != said).sum() == 45
    assert pk.check("11.mended_box", pk.precision_score(DIGIT == 8, mended == 8))


def test_12_all_three_rates_agree_only_where_most_of_the_ill_are_missed():
    data = pk.datasets.simulated(2.12)
    curve = pk.sweep(data.y_true, data.y_score)
    cuts = [curve.at(step / 100) for step in range(5, 96)]
    equal = [
        cm.recall
        for cm in cuts
        if cm.at_prevalence(0.3).precision == pytest.approx(cm.at_prevalence(0.05).precision)
    ]
    assert equal and max(equal) < 1 / 4


def test_13_each_leak_flatters_on_every_seed_and_its_cure_leaves_a_coin():
    found, nearest = [], KNeighborsClassifier(n_neighbors=1)
    for seed in range(10):
        random = np.random.RandomState(seed)
        noise, coin = random.normal(size=(200, 10_000)), random.randint(2, size=200)
        best = SelectKBest(k=25).fit_transform(noise, coin)
        x, y, part = pk.datasets.photos(seed=seed)
        scores = [
            cross_val_score(LogisticRegression(), best, coin),
            cross_val_score(make_pipeline(SelectKBest(k=25), LogisticRegression()), noise, coin),
            cross_val_score(nearest, x, y, cv=KFold(shuffle=True, random_state=seed)),
            cross_val_score(nearest, x, y, cv=GroupKFold(), groups=part),
        ]
        found.append(np.mean(scores, axis=1))
        rows = np.arange(200).repeat(np.where(np.arange(200) < 20, 10, 1))  # copy the rare class
        copied = noise[rows, :20], rows < 20
        assert cross_val_score(nearest, *copied, cv=shuffled(seed), scoring="f1").mean() > 0.85
    assert np.mean(found, axis=0) == pytest.approx([0.85, 0.5, 1, 0.5], abs=0.04)
    assert np.min(found, axis=0)[[0, 2]] == pytest.approx([0.8, 1], abs=0.02)


def test_14_the_two_kappas_are_of_the_same_labellers():
    found = []
    for prevalence in 0.5, 0.02:
        random = np.random.default_rng(0)
        truth = random.random(400_000) < prevalence
        a, b = (truth ^ (random.random(len(truth)) < 0.05) for _labeller in "ab")
        found += [(a == b).mean(), pk.ConfusionMatrix.from_predictions(a, b).kappa]
    assert found == pytest.approx([0.905, 0.81, 0.905, 0.25], abs=0.007)


def test_14_a_perfect_classifier_measures_a_poor_recall():
    truth, found = np.arange(10_000) < 500, []
    for seed in range(50):
        labels = truth ^ (np.random.RandomState(seed).random_sample(10_000) < 0.03)
        found.append([pk.precision_score(labels, truth), pk.recall_score(labels, truth)])
    assert np.mean(found, axis=0) == pytest.approx([0.97, 0.63], abs=0.005)
    assert np.ptp(found, axis=0).max() < 0.08


@pytest.mark.parametrize("seed", range(8))
def test_17_coco_s_mean_is_about_half_of_ap_at_one_half(seed):
    photos = pk.datasets.egg_photos(seed)
    results = [pk.match_boxes(*photos, x) for x in np.arange(50, 100, 5) / 100]
    areas = [b.average_precision(interpolated=True) for b in results]
    assert 0.3 < np.mean(areas) < 0.5 < 0.75 < areas[0] and results[0].recall < 0.95
    assert areas[0] == pytest.approx(results[0].average_precision(), abs=0.01)


def recorded(file, part):
    return json.loads(pk.datasets.path(file).read_bytes())[part]


def test_15_and_16_have_a_record_for_every_text_and_name_its_model():
    texts = {
        "library_embeddings.json": [
            *recorded("library.json", "relevant"),
            *recorded("library.json", "remembered"),
        ],
        "sentences_tagged.json": [*recorded("sentences.json", "names")],
    }
    for file, expected in texts.items():
        assert [*recorded(file, "outputs")] == expected
        assert "/" in recorded(file, "model") and len(recorded(file, "revision")) == 40


def test_16_the_tagger_misses_all_seven_names_without_a_capital():
    said = recorded("sentences_tagged.json", "outputs")
    true = recorded("sentences.json", "names")
    small = [(text, name) for text in true for name, _kind in true[text] if name.islower()]
    assert len(small) == 7
    assert not any(name in found for text, name in small for found, _kind in said[text])
