"""The simulation behind docs/intervals.md: `python -m tests.benchmarks.coverage`.

It prints how often each 95% interval held the truth, and how often each test cried wolf.
"""

import argparse
import warnings
from typing import NamedTuple

import numpy as np
from scipy.stats import norm

import prfkit as pk
from prfkit.counts import AREAS, Counts

ON_COUNTS = ["accuracy", "recall", "precision", "f1", "mcc"]
RESAMPLES = 500  # a quarter of the default, to save time
CORRELATION = 0.6  # of two models' scores, within a class


class Population(NamedTuple):
    """Scores on two bell curves. A model flags those above the point midway between the two."""

    size: int
    prevalence: float
    auc: float

    def __str__(self):
        return f"{self.size:,} | {self.size * self.prevalence:,.0f} | {self.auc}"

    @property
    def separation(self):
        return norm.ppf(self.auc) * 2**0.5

    @property
    def worse(self):
        """A model that ranks half as many pairs again the wrong way."""
        return self._replace(auc=1 - 1.5 * (1 - self.auc))

    def truth(self, metric):
        if metric == "roc_auc":
            return self.auc
        if metric == "average_precision":
            recall = (np.arange(100_000) + 0.5) / 100_000
            return self._counts(
                recall, norm.sf(norm.isf(recall) + self.separation)
            ).precision.mean()
        recall = norm.cdf(self.separation / 2)
        return getattr(self._counts(recall, 1 - recall), metric)

    def _counts(self, recall, alarms):
        p, n = self.prevalence, 1 - self.prevalence
        return Counts(tp=p * recall, fn=p * (1 - recall), fp=n * alarms, tn=n * (1 - alarms))

    def samples(self, count, rival):
        """The truth, and the scores of this model and of its rival."""
        random = np.random.RandomState(self.size)
        separations = self.separation, rival.separation
        for _ in range(count):
            truth = random.random_sample(self.size) < self.prevalence
            first, own = random.standard_normal((2, self.size))
            noise = first, CORRELATION * first + (1 - CORRELATION**2) ** 0.5 * own
            yield truth, *(x + d * (truth - 0.5) for x, d in zip(noise, separations, strict=True))


POPULATIONS = [
    Population(size, prevalence, auc)
    for size, prevalence in [(20, 0.5), (100, 0.5), (500, 0.02), (500, 0.2)]
    for auc in (0.8, 0.99)
]
LARGE = Population(20_000, 0.03, 0.8)  # where average precision takes the normal approximation


def held(intervals, truth):
    return np.mean([low <= truth <= high for low, high in intervals if not np.isnan(low)])


def area_coverage(population, area, count):
    curves = (pk.sweep(truth, a) for truth, a, _b in population.samples(count, population))
    return held((curve.interval(area) for curve in curves), population.truth(area))


def differences(population, rival, metric, count):
    """Leaves out those that give the whole range for want of an interval, with a warning."""
    for seed, (truth, *scores) in enumerate(population.samples(count, rival)):
        models = scores if metric in AREAS else [x >= 0 for x in scores]
        with warnings.catch_warnings(record=True, action="always") as collapsed:
            found = pk.difference(truth, *models, metric, resamples=RESAMPLES, seed=seed)
        if not collapsed and not np.isnan(found.value):
            yield found


def difference_coverage(population, metric, count):
    found = differences(population, population.worse, metric, count)
    gap = population.truth(metric) - population.worse.truth(metric)
    return held((d.interval for d in found), gap)


def cried_wolf(population, metric, count):
    return np.mean([d.p_value < 0.05 for d in differences(population, population, metric, count)])


def bin_coverage(size, count):
    """Of the bins of calibrated scores, the share whose interval holds their mean probability."""
    random, holds = np.random.RandomState(size), []
    for _ in range(count):
        chances = random.random_sample(size)
        c = pk.calibration_table(random.random_sample(size) < chances, chances)
        low, high = c.intervals().T
        holds.extend((low <= c.predicted) & (c.predicted <= high))
    return np.mean(holds)


def table(measure, metrics, falls_short, count, populations=POPULATIONS):
    print("\n| Examples | Positives | AUC | " + " | ".join(f"`{x}`" for x in metrics) + " |")
    print("| --- " * (3 + len(metrics)) + "|")
    for population in populations:
        shares = [measure(population, metric, count) for metric in metrics]
        cells = [f"**{x:.1%}**" if falls_short(x) else f"{x:.1%}" for x in shares]
        print(f"| {population} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--samples", type=int, default=1000, help="of each; half for two models")
    parser.add_argument("--only", choices=["areas", "differences", "tests", "large", "bins"])
    options = parser.parse_args()
    count, every = options.samples, [*ON_COUNTS, *AREAS]
    if options.only in (None, "areas"):
        table(area_coverage, AREAS, lambda share: share < 0.935, count, [*POPULATIONS, LARGE])
    if options.only in (None, "differences"):
        table(difference_coverage, every, lambda share: share < 0.93, count // 2)
    if options.only in (None, "tests"):
        table(cried_wolf, every, lambda share: share > 0.07, count // 2)
    if options.only in (None, "large"):
        for measure in (difference_coverage, cried_wolf):
            share = measure(LARGE, "average_precision", count // 2)
            print(f"\n{measure.__name__}, average precision, {LARGE}: {share:.1%}", flush=True)
    if options.only in (None, "bins"):
        for size in (20, 100, 1000):
            print(f"\nCalibration bins of {size:,} examples: {bin_coverage(size, count):.1%}")
