"""More simulation behind docs/intervals.md: `python -m tests.benchmarks.coverage_of_units`."""

import warnings

import numpy as np
from scipy.stats import norm

import prfkit as pk
from prfkit.units import UnitCurve, difference_by_unit

SAMPLES, PHOTOS, SEPARATION, SHARED = 1000, 6, 1.7, 0.8  # SHARED of a score's variance


def by_unit(parts, random):
    """Whether each interval held the truth, and whether two equal models were told apart."""
    part = np.arange(parts).repeat(PHOTOS)
    truth = (random.random(parts) < 0.5)[part]
    a, b = (
        SEPARATION * (truth - 0.5)
        + SHARED**0.5 * random.normal(size=parts)[part]
        + (1 - SHARED) ** 0.5 * random.normal(size=len(part))
        for _model in "ab"
    )
    rate, auc = norm.cdf(SEPARATION / 2), norm.cdf(SEPARATION / 2**0.5)
    spans = [
        (rate, pk.ConfusionMatrix.from_predictions(truth, a > 0).interval("recall")),
        (rate, pk.interval_by_unit(truth, a > 0, part, "recall")),
        (rate, pk.interval_by_unit(truth, a > 0, part, "f1")),
        (auc, UnitCurve(truth, a, part).interval("roc_auc", 0.95)),
        (0, difference_by_unit(truth, a > 0, b > 0, part, "f1", 0.95).interval),
        (0, difference_by_unit(truth, a, b, part, "roc_auc", 0.95).interval),
    ]
    return [low <= value <= high for value, (low, high) in spans]


def corrected(rate, checked, share, random):
    """With the true rates, with the checked ones taken as true, and with the judge's matrix."""
    chance = share * rate + (1 - share) * (1 - rate)
    tp, tn, flagged = random.binomial([checked, checked, 500], [rate, rate, chance])
    if tp + tn <= checked:  # refused as no better than a coin
        return [np.nan] * 4
    judge = pk.ConfusionMatrix(tp=tp, fn=checked - tp, tn=tn, fp=checked - tn)
    spans = [
        pk.true_prevalence(flagged, 500, recall=rate, specificity=rate).interval,
        pk.true_prevalence(
            flagged, 500, recall=judge.recall, specificity=judge.specificity
        ).interval,
        pk.true_prevalence(flagged, 500, judge=judge).interval,
    ]
    return [*(low <= share <= high for low, high in spans), np.ptp(spans[2])]


def row(name, trial, *given):
    random = np.random.default_rng(0)
    means = np.nanmean([trial(*given, random) for _sample in range(SAMPLES)], axis=0)
    print(f"| {name} | {' | '.join(f'{x:.1%}' for x in means)} |", flush=True)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    for parts in 10, 30, 100, 500:
        row(parts, by_unit, parts)
    for rate, checked, share in (0.95, 100, 0.05), (0.9, 100, 0.3), (0.9, 20, 0.3), (0.6, 100, 0.3):
        row(f"{rate} | {checked} | {share}", corrected, rate, checked, share)
