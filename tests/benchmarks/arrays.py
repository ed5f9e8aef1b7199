"""The metrics on large arrays, beside scikit-learn, rapidstats, SciPy and their floors."""

import math
from functools import partial

import numpy as np
import rapidstats
from scipy import stats
from sklearn import metrics

import prfkit as pk
from prfkit.comparison import bootstrap_counts

from .timing import extra_mb, faster, medians, megabytes, under, within

ROWS = 1_000_000


def sample(rows=ROWS, prevalence=0.1):
    random = np.random.default_rng(0)
    truth = (random.random(rows) < prevalence).astype(np.int64)
    scores = 1 / (1 + np.exp(1.5 - 2 * truth - random.normal(size=rows)))
    return truth, (scores >= 0.5).astype(np.int64), scores


def whole_sweep(truth, scores):
    """A sweep works its arrays out when they are asked for, so ask for all that the peer gives."""
    curve = pk.sweep(truth, scores)
    return curve.precision, curve.recall, curve.thresholds


def ours_on(truth, said, scores):
    return {
        "F1": partial(pk.f1_score, truth, said),
        "ROC AUC": partial(pk.roc_auc_score, truth, scores),
        "Average precision": partial(pk.average_precision_score, truth, scores),
        "`sweep`": partial(whole_sweep, truth, scores),
    }


def beside_peers():
    truth, said, scores = sample()
    ours = ours_on(truth, said, scores)
    peers = {
        "F1": (
            40,
            partial(metrics.f1_score, truth, said),
            3,
            lambda: rapidstats.metrics.confusion_matrix(truth, said).fbeta,
        ),
        "ROC AUC": (
            12,
            partial(metrics.roc_auc_score, truth, scores),
            4,
            partial(rapidstats.metrics.roc_auc, truth, scores),
        ),
        "Average precision": (
            8,
            partial(metrics.average_precision_score, truth, scores),
            4,
            partial(rapidstats.metrics.average_precision, truth, scores),
        ),
    }
    for name, (sklearn_target, sklearn, rapid_target, rapid) in peers.items():
        assert all(math.isclose(ours[name](), peer(), abs_tol=1e-4) for peer in (sklearn, rapid))
        mine, *theirs = medians(ours[name], sklearn, rapid, rounds=15)
        faster(name, mine, "scikit-learn", theirs[0], sklearn_target)
        faster(name, mine, "rapidstats", theirs[1], rapid_target)
    under("F1, extra memory", extra_mb(ours["F1"]), 2)
    peer, name = partial(metrics.precision_recall_curve, truth, scores), "`precision_recall_curve`"
    mine, theirs = medians(ours["`sweep`"], peer)
    faster("`sweep`", mine, name, theirs, 5)
    within("`sweep`, memory", extra_mb(ours["`sweep`"]), name, extra_mb(peer), 1, megabytes)


def interval():
    truth, said, _ = sample(100_000)
    columns = truth == 1, said == 1

    def f1(truth, said, axis):
        return 2 * (truth & said).sum(axis) / (truth.sum(axis) + said.sum(axis))

    def ours():
        return pk.ConfusionMatrix.from_predictions(truth, said).interval("f1", resamples=2000)

    def scipy():
        options = {"n_resamples": 2000, "batch": 50, "method": "percentile", "rng": 0}
        return stats.bootstrap(columns, f1, paired=True, **options).confidence_interval

    assert np.allclose(ours(), scipy(), atol=0.002)
    (mine,), (theirs,) = medians(ours, rounds=21), medians(scipy, rounds=3)
    faster("Interval of F1, 100,000 rows", mine, "`scipy.stats.bootstrap`", theirs, 1000)


def further_on(rows):
    """For each work: ours, and the name and call of what scikit-learn needs for it."""
    truth, _, scores = sample(rows)
    random = np.random.default_rng(1)
    rival, weights = scores + random.normal(0, 0.1, rows), random.uniform(0.5, 2, rows)
    classes, guesses = random.integers(0, 10, (2, rows))
    said = np.where(random.random(rows) < 0.8, classes, guesses)

    def both(name, *arguments, **options):
        ours, theirs = (partial(getattr(x, name), *arguments, **options) for x in (pk, metrics))
        return ours, "scikit-learn", theirs

    return {
        "Macro F1, 10 classes": both("f1_score", classes, said, average="macro"),
        "Weighted ROC AUC": both("roc_auc_score", truth, scores, sample_weight=weights),
        "DeLong's test": (
            lambda: pk.difference(truth, scores, rival, "roc_auc").value,
            "two `roc_auc_score` calls",
            lambda: metrics.roc_auc_score(truth, scores) - metrics.roc_auc_score(truth, rival),
        ),
    }


def further():
    small, large = further_on(ROWS), further_on(10 * ROWS)
    for (name, (ours, peer, theirs)), target in zip(small.items(), [20, 3, 4], strict=True):
        assert math.isclose(ours(), theirs(), abs_tol=1e-9)
        mine, other = medians(ours, theirs)
        faster(name, mine, peer, other, target)
        tenfold(name, ours, large[name][0])


def paired_bootstrap():
    """The rows are read once to count them. The draws after that take the same time for any."""
    works = []
    for rows in (1000, ROWS):
        truth, said, scores = sample(rows)
        rival = (scores >= 0.4).astype(np.int64)
        joint = np.bincount(4 * truth + 2 * said + rival, minlength=8).reshape(2, 2, 2)
        works.append(partial(bootstrap_counts, joint, "f1", None, 0.95, 2000, 0))
    few, many, whole = medians(*works, partial(pk.difference, truth, said, rival), rounds=21)
    within("Paired bootstrap of F1, the draws", many, "1,000 rows", few)
    within("Paired bootstrap of F1, with the counting", whole, "the draws", many)


def tenfold(name, small, large):
    few, many = medians(small, large)
    within(f"{name}, 10,000,000 rows", many, "1,000,000", few, 12)
    few, many = extra_mb(small), extra_mb(large)
    within(f"{name}, 10,000,000 rows, memory", many, "1,000,000", few, 12, megabytes)


def floors():
    for prevalence, classes in [(0.1, "1 in 10"), (0.5, "balanced")]:
        truth, said, scores = sample(prevalence=prevalence)
        read = partial(lambda *columns: [column.max() for column in columns], truth, said)
        for name, work in ours_on(truth, said, scores).items():
            floor = (
                ("one read", read) if name == "F1" else ("one `np.sort`", partial(np.sort, scores))
            )
            mine, least = medians(work, floor[1], rounds=15)
            within(f"{name}, {classes}", mine, floor[0], least)


def scaling():
    small, large = ours_on(*sample()), ours_on(*sample(10 * ROWS))
    few, many = medians(*(partial(np.sort, sample(rows)[2]) for rows in (ROWS, 10 * ROWS)))
    within("`np.sort` alone, 10,000,000 rows", many, "1,000,000", few)
    for name in small:
        tenfold(name, small[name], large[name])


def run():
    beside_peers()
    interval()
    further()
    paired_bootstrap()
    floors()
    scaling()
