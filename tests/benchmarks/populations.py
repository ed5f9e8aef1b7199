"""Simulated populations whose true metrics are known, for tests/benchmarks/coverage.py."""

from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.optimize import brentq
from scipy.stats import norm

from prfkit.counts import Counts

CORRELATION = 0.6  # of two models' luck on one example
STEPS = (np.arange(20_000) + 0.5) / 20_000
# A negative's score is a bell curve. These give a positive's, from its luck and the model's skill.
# Only order matters to a metric, so they stand for any scores with the same ROC curve.
SHAPES = {
    "bell": lambda luck, skill: luck + skill,
    "wide": lambda luck, skill: 3 * luck + skill,
    "narrow": lambda luck, skill: luck / 3 + skill,
    "two humps": lambda luck, skill: luck + np.where(luck > 2 - skill, 4, 0),
}
UNITS = {
    "10 of 6": lambda random: np.full(10, 6),
    "50 of 6": lambda random: np.full(50, 6),
    "200 of 3": lambda random: np.full(200, 3),
    "40 log-normal": lambda random: np.ceil(random.lognormal(1, 1.3, 40)).astype(int),
    "200 and 39 of 3": lambda random: np.array([200] + [3] * 39),
}


@cache
def skill_for(shape, auc):
    luck = norm.ppf(STEPS)
    return brentq(lambda skill: norm.cdf(SHAPES[shape](luck, skill)).mean() - auc, -9, 20)


class Model(NamedTuple):
    auc: float
    shape: str = "bell"

    def scores(self, truth, luck):
        return np.where(truth, SHAPES[self.shape](luck, skill_for(*self[::-1])), luck)

    @property
    def threshold(self):
        return norm.ppf(self.auc) + 0.3

    def truth(self, metric, prevalence):
        positives = self.scores(True, norm.isf(STEPS))
        recall, alarms = (positives >= self.threshold).mean(), norm.sf(self.threshold)
        if metric == "roc_auc":
            return self.auc
        if metric == "average_precision":
            return counts(prevalence, STEPS, norm.sf(positives)).precision.mean()
        return getattr(counts(prevalence, recall, alarms), metric)


def counts(prevalence, recall, alarms):
    p, n = prevalence, 1 - prevalence
    return Counts(tp=p * recall, fn=p * (1 - recall), fp=n * alarms, tn=n * (1 - alarms))


class Population(NamedTuple):
    size: int | str  # so many separate examples, or one of UNITS
    prevalence: float
    model: Model
    shared: float = 0.8  # of a row's luck, with its unit
    is_mixed: bool = False  # whether a unit holds both classes

    def samples(self, count, rival):
        """The truth, the scores of this model and of its rival, and each row's unit."""
        random = np.random.default_rng(0)
        for _ in range(count):
            sizes = UNITS[self.size](random) if self.size in UNITS else np.ones(self.size, int)
            unit = np.arange(len(sizes)).repeat(sizes)
            truth = random.random(len(unit)) < self.prevalence
            first, own = (
                self.shared**0.5 * random.normal(size=len(sizes))[unit]
                + (1 - self.shared) ** 0.5 * random.normal(size=len(unit))
                for _model in "ab"
            )
            second = CORRELATION * first + (1 - CORRELATION**2) ** 0.5 * own
            truth = truth if self.is_mixed else truth[unit]
            yield truth, self.model.scores(truth, first), rival.scores(truth, second), unit
