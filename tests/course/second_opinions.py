"""Each family's answer, found another way: by scikit-learn or SciPy, by search, or by trial.

A function takes the drawn values that it names. For a choice it gives words of the right option.
"""

from itertools import product

import numpy as np
from scipy import optimize, stats
from seqeval import metrics as seqeval
from sklearn import metrics as sk
from statsmodels.stats.proportion import proportion_confint

from tests.prfkit import peers

TRUTH, CALLS = np.array([1, 0, 1, 0]), np.array([1, 1, 0, 0])  # of TP, FP, FN and TN
P, R, A, F1 = sk.precision_score, sk.recall_score, sk.accuracy_score, sk.f1_score


def of(metric, *counts, **options):
    return metric(TRUTH, CALLS, sample_weight=np.array(counts, dtype=float), **options)


def with_rates(p, r):
    return 1, 1 / p - 1, 1 / r - 1, 1


def labelled(ups, downs):
    return [1] * len(ups) + [0] * len(downs), np.array(ups + downs)


def which_share(tp, fp, fn, tn, ask):
    if ask == 3:
        return 1 - of(P, tp, fp, fn, tn, pos_label=0)
    return of([P, R, A][ask], tp, fp, fn, tn)


def name_the_outcome(is_yes, flagged):
    return f"{'true' if is_yes == flagged else 'false'} {'positive' if flagged else 'negative'}"


def from_totals(total, real, flagged, tp, ask):
    ill, called = set(range(real)), set(range(real - tp, real - tp + flagged))
    return len([called - ill, ill - called, set(range(total)) - ill - called][ask])


def what_moves(tp, fp, fn, tn, more, is_yes, flagged):
    before = np.array([tp, fp, fn, tn])
    after = before + more * ((is_yes == TRUTH) & (flagged == CALLS))
    moves = tuple(np.sign(of(x, *after) - of(x, *before)) for x in (P, R))
    words = {(0, 0): "Neither", (-1, 0): "Only precision", (0, -1): "Only recall", (1, 1): "Both"}
    return words[moves]


def count_from_rates(precision, recall, base, ask):
    return next(n for n in range(base) if np.isclose(1 - n / base, [precision, recall][ask]))


def two_layouts(rows, layout, ask):
    cells = [(1 - j, 1 - i) if layout else (i, j) for i in (0, 1) for j in (0, 1)]
    return [P, R][ask](*zip(*cells, strict=True), sample_weight=np.ravel(rows))


def medical_names(tp, fp, fn, tn, ask):
    return of([R, R, P][ask], tp, fp, fn, tn)


def error_types(tp, fp, fn, tn, ask):
    table = of(sk.confusion_matrix, tp, fp, fn, tn)
    return table[1, 0] if ask else table[0, 1]  # type I rejects a null hypothesis that is true


def argument_order(tp, fp, fn, tn, ask, swapped):
    arguments = (CALLS, TRUTH) if swapped else (TRUTH, CALLS)
    return [P, R][ask](*arguments, sample_weight=[tp, fp, fn, tn])


def from_labels(truth, calls, label, ask):
    return [P, R][ask](truth, calls, pos_label=label) if ask < 2 else sk.zero_one_loss(truth, calls)


def rare_alarm(real, recall, specificity, ask):
    prior = real / 10_000
    odds = prior / (1 - prior) * recall / (100 - specificity)
    return [odds, 1][ask] / (1 + odds)


def do_nothing(total, real, ask):
    return [A, P, A][ask](np.arange(total) < real, np.full(total, ask > 0))


def zero_or_undefined(total, tp, fp, fn, ask):
    value = of([P, R][ask], tp, fp, fn, total - tp - fp - fn, zero_division=np.nan)
    return "undefined" if np.isnan(value) else f"exactly {value:g}"


def both_classes(tp, fp, fn, tn, ask):
    if ask:
        return of(sk.balanced_accuracy_score, tp, fp, fn, tn)
    return of(R, tp, fp, fn, tn, pos_label=0)


def the_boast(real, accuracy):
    fitting = [tp for tp in range(real + 1) if 0 <= round(1000 * accuracy) - tp <= 1000 - real]
    worst = min(fitting) / real
    return "as low as 0" if worst == 0 else "less than" if worst < 0.5 else "more than"


def what_is_certain(old, new, ask):
    """Try every truth for three examples: below, between and above the thresholds."""
    scores, moves = np.array([0, (old + new) / 2, 1]), set()
    for truth in map(np.array, list(product([0, 1], repeat=3))[1:]):
        values = []
        for flags in scores >= old, scores >= new:
            tp = truth[flags].sum()
            values.append([tp / truth.sum(), flags.sum() - tp, truth.sum() - tp, tp / flags.sum()])
        moves.add(np.sign(values[1][ask] - values[0][ask]))
    return "may rise" if {1, -1} <= moves else "will rise" if 1 in moves else "will fall"


def which_matters(prompt, high, low, high2, low2):
    clues = {
        "false alarm": [
            "deletes it for ever",
            "flags bots",
            "flags weeds",
            "mushrooms",
            "expensive gift",
        ],
        "miss": ["dangerous illness", "aircraft", "court case", "steal a password", "rare bird"],
    }
    prices = [0, 1, 20, 0] if by_clue(prompt, clues) == "miss" else [0, 20, 1, 0]
    p, r = min((high, low), (low2, high2), key=lambda x: x[1] * np.dot(with_rates(*x), prices))
    return f"precision {p:.0%}, recall {r:.0%}"


def trade_or_gain(real, tp, fp, tp2, fp2):
    rises = [of(x, tp2, fp2, real - tp2, 1) > of(x, tp, fp, real - tp, 1) for x in (P, R)]
    return [["lowered both", "raised recall"], ["raised precision", "raised both"]][rises[0]][
        rises[1]
    ]


def price_of_recall(ranked, wanted):
    precision, recall, _thresholds = sk.precision_recall_curve(ranked, range(15, 0, -1))
    return precision[recall >= wanted / 5][-1]


def move_the_threshold(ups, downs, new, ask):
    truth, scores = labelled(ups, downs)
    return [P, R][ask](truth, scores >= new)


def harmonic_mean(tp, fp, fn, tn, p, r, given):
    return of(F1, tp, fp, fn, tn) if given else stats.hmean([p, r])


def weighted(p, r, beta):
    return of(sk.fbeta_score, *with_rates(p, r), beta=beta)


def what_is_claimed(prompt):
    clues = {
        "plain mean": [", so F1 is 0", "has not changed", "flag everything", "for both"],
        "a large β": ["worry us most", "users complain", "higher than our F1", "recall alone"],
        "real cost": ["always the cheapest", "rose by 10%", "last team", "the same in total"],
        "TN": ["as positive too", "We added 500", "also be right about most", "MCC"],
    }
    return by_clue(prompt, clues)


def other_class(tp, fp, fn, tn):
    return of(F1, tp, fp, fn, tn, pos_label=0)


def all_four_counts(tp, fp, fn, tn):
    return of(sk.matthews_corrcoef, tp, fp, fn, tn)


def count_the_pairs(ups, downs):
    return sk.roc_auc_score(*labelled(ups, downs))


def curve_to_precision(ranked, recall, real, rest):
    assert sk.roc_auc_score(ranked, range(20, 0, -1)) > 0.85  # as the prompt says
    rates, recalls, _thresholds = sk.roc_curve(ranked, range(20, 0, -1))
    rate = rates[np.isclose(recalls, recall / 10)].min()
    return of(P, real * recall / 10, rest * rate, 1, 1)


def curve_slips(prompt):
    clues = {
        "order of": ["scores >=", "model.predict(X)", "whole number", "alarm log"],
        "different": ["take entry", "highest precision", "calculate F1", "They reverse"],
        "pairs": ["alarms are right", "in every 100", "it will find", "on average"],
    }
    return by_clue(prompt, clues)


def cheapest(fps, fns, fp_cost, fn_cost):
    return (np.transpose([fps, fns]) @ [fp_cost, fn_cost]).min()


def break_even_score(fp_cost, fn_cost):
    return optimize.brentq(lambda p: p * fn_cost - (1 - p) * fp_cost, 0, 1)


def review_the_plan(prompt):
    clues = {
        "helped": ["saw there", "looked better", "five models", "every row"],
        "bad luck": ["highest threshold", "The contract", "Our staff", "45 of the 50"],
        "wrong measure": ["default settings", "best F1", "fewest mistakes", "top left"],
        "correct": [
            "measured its cost once",
            "2,000 validation",
            "with no search",
            "than we hoped",
        ],
    }
    return by_clue(prompt, clues)


def pool_the_folds(tps, fps, fns, ask):
    weights = np.transpose([tps, fps, fns, [1] * 3]).ravel()
    return [P, R][ask](np.tile(TRUTH, 3), np.tile(CALLS, 3), sample_weight=weights)


def a_perfect_run(real, recall):
    return stats.binom.pmf(real, real, recall)


def which_rows_help(real, case):
    sizes = np.array([real, real + [0, 3 * real, 15 * real][case]])
    low, high = proportion_confint(0.8 * sizes, sizes, method="wilson")
    return {1: "stays", 2: "half", 4: "quarter"}[round((high - low)[0] / (high - low)[1])]


def only_disagreements(only_a, only_b):
    return stats.binomtest(only_a, only_a + only_b).pvalue


def what_follows(prompt, a, b, half):
    assert a + half > b - half
    clues = {
        "not been tested": [
            "both ran on the same",
            "its own random sample",
            "tossing a coin",
            "five more times",
        ],
        "poor": ["B − A is 0", "p = 0.002", "less than once", "998 of"],
        "only luck": ["B − A is -", "p = 0.3", "more than once", "780 of"],
        "too high": ["similar versions", "p = 0.04", "added rules", "again and again"],
    }
    return by_clue(prompt, clues)


def brier(truth, said):
    return sk.brier_score_loss(truth, said)


def read_the_bins(low, high, sizes, found):
    signs = []
    for said, size, count in zip((low / 100, high / 100), sizes, found, strict=True):
        least, most = proportion_confint(count, size, method="wilson")
        signs.append(int(said > most) - int(said < least))
    words = {(0, 0): "about right", (1, 1): "too high", (-1, -1): "too low", (-1, 1): "too near"}
    return words[tuple(signs)]


def one_against_the_rest(m, k, ask):
    truth, calls = np.indices((3, 3)).reshape(2, 9)
    return [P, R][ask](truth, calls, sample_weight=np.ravel(m), average=None)[k]


def which_average(sizes, hits, ask):
    rows = [0, 1, 2, 0, 1, 2], [0, 1, 2, 1, 2, 0]
    metric, average = [(R, "macro"), (F1, "micro"), (R, None)][ask]
    weights = [*hits, *np.subtract(sizes, hits)]
    return np.min(metric(*rows, sample_weight=weights, average=average))


def real_precision(real, weight, tp, fp, ask):
    return of([P, R][ask], *np.array([tp, fp, real - tp, real - fp]) * np.where(TRUTH, 1, weight))


def which_gap(north, south):
    def rates(town):
        return [of(R, *town), of(P, *town), 1 - of(R, *town, pos_label=0)]

    (differing,) = np.flatnonzero(~np.isclose(rates(north), rates(south)))
    return ["recall", "precision", "false positive rate"][differing]


def find_the_leak(prompt):
    clues = {
        "in time": ["staff add", "finally sold", "which shelf", "complaints"],
        "labels": ["judged on all the data", "An engineer", "A first model", "sets of columns"],
        "in both training": ["and then shuffled the rows", "a film", "mirror image", "whole year"],
        "Nothing": ["in one fold", "chosen again", "made the folds first", "next day"],
    }
    return by_clue(prompt, clues)


def count_the_units(units, recall):
    return 2 * stats.binom.std(units, recall) / units


def imperfect_judge(recall, specificity, true, measured, ask):
    calls = np.array([[recall, 1 - specificity], [1 - recall, specificity]])
    return (calls @ [true, 1 - true] if ask else np.linalg.solve(calls, [measured, 1 - measured]))[
        0
    ]


def only_some_checked(flagged, tp, weight, found):
    return of(R, *np.array([tp, flagged - tp, found, 1]) * np.where(CALLS, 1, weight))


def agreement(both, only_a, only_b, neither):
    return of(sk.cohen_kappa_score, both, only_b, only_a, neither)


def by_clue(prompt, clues):
    """A claim has no sum to check. This ties what the prompt says to what the option says."""
    (words,) = (words for words, own in clues.items() for clue in own if clue in prompt)
    return words


def by_trec(lists, relevant, k=5):
    return np.mean(peers.trec(*peers.for_trec(lists, relevant), k), axis=1)


def top_k(ranks, absent, k, ask):
    relevant = {*map(str, ranks), *map(str, range(11, 11 + absent))}
    return by_trec([map(str, range(1, 11))], [relevant], k)[min(ask, 1)]


def reward_the_order(ranks, ask):
    wanted = [*map(str, ranks), "absent"]
    relevant = [{x} for x in wanted] if ask else [set(wanted)]
    return by_trec([map(str, range(1, 11)) for _query in relevant], relevant)[3 if ask else 4]


def which_measure(prompt):
    clues = {
        "precision": ["looks bad", "complain", "pays for each", "random order"],
        "recall": ["overlooking", "all the facts", "not given", "as many as possible"],
        "reciprocal": ["stop as soon", "until", "near the top"],
    }
    return by_clue(prompt, clues)


def two_sets(true, said, ask):
    labels = sorted({*true, *said})
    return [P, R, F1][ask](np.isin(labels, true), np.isin(labels, said))


def tag_averages(rows, ask):
    return np.mean([of(F1, *row, 0) for row in (rows if ask else [np.sum(rows, axis=0)])])


def near_misses(real, exact, near, extra, ask):
    true = [["B-X", "I-X"]] * real + [["O", "O"]] * extra
    said = [["B-X", "I-X"]] * exact + [["B-X", "O"]] * near + [["O", "O"]] * (real - exact - near)
    measure = [seqeval.precision_score, seqeval.recall_score, seqeval.f1_score][ask]
    return measure(true, said + [["B-X", "O"]] * extra)


def overlap(true, said, ask):
    x, y = np.indices((20, 20)).reshape(2, -1)
    masks = [(a <= x) & (x < c) & (b <= y) & (y < d) for a, b, c, d in (true, said)]
    return [sk.jaccard_score, F1][ask](*masks)


def count_the_boxes(real, boxes, limit, ask):
    fits = [[name == own and x >= limit for own in "ABCDEFGHJKL"] for name, x in boxes]
    hits = np.array(fits)[optimize.linear_sum_assignment(fits, maximize=True)].sum()
    return of([P, R][ask], hits, len(boxes) - hits, real - hits, 0)


def which_map(loose, strict, prompt):
    return np.mean(strict if "COCO" in prompt or "mAP50-95" in prompt else loose)
