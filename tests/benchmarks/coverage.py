"""The simulation behind docs/intervals.md: `python -m tests.benchmarks.coverage`.

It prints how often each 95% interval held the truth, and how often each test cried wolf.
Only a sample whose metric is undefined is left out.
"""

import argparse
import math
import warnings
from functools import cache
from itertools import product

import numpy as np
from scipy.stats import binom

import prfkit as pk
from prfkit.counts import AREAS, CELLS, METRICS, share_cells, value_of
from prfkit.intervals import wilson
from prfkit.units import UnitCurve, UnitMatrix, difference_by_unit
from tests.benchmarks.populations import SHAPES, UNITS, Model, Population

SHARES = [x for x in METRICS if METRICS[x].is_share]
OTHERS = [x for x in METRICS if x not in SHARES]
COMPARED = ["accuracy", "recall", "precision", "balanced_accuracy", "f1", "mcc"]
ORDINARY = (16, 8, 4, 72)  # TP, FP, FN and TN
TABLES = [ORDINARY, (1, 3, 2, 94), (8, 20, 2, 970), (48, 1, 1, 50), (5, 0, 15, 80), (25,) * 4]
MODELS = [Model(auc, shape) for auc in (0.8, 0.97) for shape in SHAPES]
SIZES = [(20, 0.5), (20, 0.2), (100, 0.5), (500, 0.01), (500, 0.02), (300, 0.3)]
SEPARATE = [Population(*size, model) for size in SIZES for model in MODELS]
IN_UNITS = [
    Population(sizes, *rest)
    for sizes in UNITS
    for rest in [(0.5, Model(0.8)), (0.2, Model(0.9, "two humps")), (0.3, Model(0.9), 0.4, True)]
]
JUDGES = [(0.96, 0.89), (0.99, 0.99), (0.7, 0.7)]  # recall and specificity


def held(intervals, truth):
    return np.mean([low <= truth <= high for low, high in intervals])


def of_matrix(table, size, metric, count):
    beta = 2 if metric == "fbeta" else None
    drawn = np.random.default_rng(0).multinomial(size, np.divide(table, sum(table)), count)
    truth, *samples = (
        pk.ConfusionMatrix(**dict(zip(CELLS, x, strict=True))) for x in [table, *drawn.tolist()]
    )
    interval = cache(lambda cm: cm.interval(metric, beta=beta))
    defined = (cm for cm in samples if not math.isnan(value_of(cm, metric, beta)))
    return held(map(interval, defined), value_of(truth, metric, beta))


def expected_denominator(table, size, metric):
    return size * sum(table[CELLS.index(cell)] for cell in share_cells(metric)[1]) / sum(table)


@cache
def wilson_holds(truth, trials):
    """The exact chance, over every number of hits."""
    hits = np.arange(trials + 1)
    low, high = np.transpose([wilson(x, trials, 0.95) for x in hits.tolist()])
    return binom.pmf(hits, trials, truth) @ ((low <= truth) & (truth <= high))


def of_share(table, size, metric, _count):
    truth = value_of(pk.ConfusionMatrix(**dict(zip(CELLS, table, strict=True))), metric)
    chances = binom.pmf(np.arange(size + 1), size, expected_denominator(table, 1, metric))
    likely = 1 + np.flatnonzero(chances[1:] > 1e-6)
    return np.average([wilson_holds(truth, x) for x in likely.tolist()], weights=chances[likely])


def of_model(population, metric, count):
    model, intervals = population.model, []
    for truth, scores, _rival, unit in population.samples(count, model):
        if metric not in AREAS:
            found = UnitMatrix.of(truth, scores >= model.threshold, unit)
        elif population.size in UNITS:
            found = UnitCurve(truth, scores, unit)
        else:
            found = pk.sweep(truth, scores)
        if not math.isnan(getattr(getattr(found, "curve", found), metric)):
            intervals.append(found.interval(metric, 0.95))
    return held(intervals, model.truth(metric, population.prevalence))


def differences(population, rival, metric, count):
    for truth, a, b, unit in population.samples(count, rival):
        if metric not in AREAS:
            a, b = a >= population.model.threshold, b >= rival.threshold
        if population.size in UNITS:
            found = difference_by_unit(truth, a, b, unit, metric, 0.95)
        else:
            found = pk.difference(truth, a, b, metric)
        if not math.isnan(found.value):
            yield found


def of_gap(population, metric, count):
    """Against bell curves that rank twice as many pairs the wrong way."""
    rival = Model(2 * population.model.auc - 1)
    a, b = (x.truth(metric, population.prevalence) for x in (population.model, rival))
    return held((d.interval for d in differences(population, rival, metric, count)), a - b)


def cried_wolf(population, metric, count):
    """For ROC AUC, the equal model need not have the same shape."""
    rival = Model(population.model.auc) if metric == "roc_auc" else population.model
    return np.mean([d.p_value < 0.05 for d in differences(population, rival, metric, count)])


def of_bins(size, skew, count):
    """Of the bins of calibrated scores, the share whose interval holds their mean probability."""
    random, holds = np.random.default_rng(0), []
    for _ in range(count):
        chances = random.random(size) ** skew
        c = pk.calibration_table(random.random(size) < chances, chances)
        low, high = c.intervals().T
        holds.extend((low <= c.predicted) & (c.predicted <= high))
    return np.mean(holds)


def of_judge(rates, share, total, checked, count):
    """With so many checked in each class, or none and the true rates. No interval is a miss."""

    @cache
    def interval(flagged, tp, tn):
        judge = pk.ConfusionMatrix(tp=tp, fn=checked - tp, tn=tn, fp=checked - tn)
        given = {"judge": judge} if checked else {"recall": rates[0], "specificity": rates[1]}
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            return pk.true_prevalence(flagged, total, **given).interval

    chances = share * rates[0] + (1 - share) * (1 - rates[1]), *rates
    drawn = np.random.default_rng(0).binomial([total, checked, checked], chances, (count, 3))
    defined = (x for x in drawn.tolist() if not checked or x[1] + x[2] > checked)
    return held((interval(*x) for x in defined), share)


def grid(*axes):
    return list(product(*axes))


MATRIX_SIZES, BY_UNIT = (
    [20, 50, 100, 300, 1000],
    ["recall", "precision", *OTHERS[:2], "mcc", *AREAS],
)
FEWER = SEPARATE[::4] + SEPARATE[3::8]
GRIDS = {
    "shares": (
        of_share,
        [x for x in grid(TABLES, MATRIX_SIZES, SHARES) if expected_denominator(*x) >= 5],
    ),
    "matrix": (of_matrix, grid(TABLES, MATRIX_SIZES, OTHERS)),
    "bins": (of_bins, grid([20, 100, 300, 1000], [1, 4])),
    "areas": (of_model, grid(SEPARATE, AREAS)),
    "gaps": (of_gap, grid(FEWER, COMPARED)),
    "area-gaps": (of_gap, grid(SEPARATE, AREAS)),
    "units": (of_model, grid(IN_UNITS, BY_UNIT)),
    "unit-gaps": (of_gap, grid(IN_UNITS, BY_UNIT)),
    "judge": (of_judge, grid(JUDGES, [0.01, 0.3], [20, 500], [0, 20, 200])),
    "tests": (cried_wolf, grid(FEWER, COMPARED)),
    "area-tests": (cried_wolf, grid(SEPARATE, AREAS)),
    "unit-tests": (cried_wolf, grid(IN_UNITS, BY_UNIT)),
}
# A case that begins like one of these has a few hundred ordinary examples.
USUAL = [
    (ORDINARY, 300),
    (300, 1),
    (Population(300, 0.3, Model(0.8)),),
    (Population("200 of 3", 0.5, Model(0.8)),),
    (JUDGES[0], 0.3, 500),
]


def is_usual(case):
    return any(case[: len(start)] == start for start in USUAL)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--samples", type=int, default=1000, help="of each case")
    parser.add_argument("--only", nargs="+", choices=GRIDS, default=GRIDS)
    options = parser.parse_args()
    for name in options.only:
        measure, cases = GRIDS[name]
        found = [(measure(*case, options.samples), case) for case in cases]
        found.sort(key=lambda pair: pair[0], reverse=measure is cried_wolf)
        print(f"{name}: {len(cases)} cases, median {found[len(found) // 2][0]:.1%}. The worst:")
        for share, case in found[:5]:
            print(f"  {share:.1%}", *case, flush=True)
        usual = [share for share, case in found if is_usual(case)]
        print(f"  On ordinary examples, {min(usual):.1%} to {max(usual):.1%}", flush=True)
