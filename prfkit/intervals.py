"""How far a metric measured on a sample may be from its true value."""

import math

import numpy as np

from .counts import CELLS, METRICS, Counts, share_cells, value_of
from .labels import Array
from .scores import generator, require_level, require_number, warn
from .text import _


def interval(
    cm: Counts[float], metric: str, level: float, beta: float | None, resamples: int, seed: int
) -> tuple[float, float]:
    level = require_level(level)
    if math.isnan(value_of(cm, metric, beta)):
        return math.nan, math.nan
    if METRICS[metric].is_share:
        hits, trials = (sum(getattr(cm, cell) for cell in side) for side in share_cells(metric))
        return wilson(hits, trials, level)
    return bootstrap(
        cm, metric, level, beta, int(require_number(resamples, "resamples", 100, 10**7)), seed
    )


def examples_needed(rate: float, margin: float = 0.05, level: float = 0.95) -> int:
    """The fewest examples that measure a rate near this one to within ± margin.

    They are the examples below the metric's line: for recall, the positives.

    >>> examples_needed(0.9, margin=0.05)
    141
    """
    rate = require_number(rate, "rate", 0, 1)
    margin = require_number(margin, "margin", 1e-9, 1)
    z, spread = z_of(require_level(level)), rate * (1 - rate)
    # Wilson's reach, set equal to the margin, is a quadratic equation in trials + z².
    root = math.sqrt(spread**2 + margin**2 * (1 - 4 * spread))
    return max(1, math.ceil(z**2 * (spread + root) / (2 * margin**2) - z**2))


def z_of(level: float) -> float:
    """How many standard deviations each way hold this share of a bell curve."""
    from statistics import NormalDist  # slow to import, and needed only here

    return -NormalDist().inv_cdf((1 - level) / 2)


def wilson(hits: float, trials: float, level: float) -> tuple[float, float]:
    """The true proportions under which `hits` of `trials` would be no surprise."""
    z = z_of(level)
    centre = (hits + z**2 / 2) / (trials + z**2)
    reach = z * math.sqrt(hits * (trials - hits) / trials + z**2 / 4) / (trials + z**2)
    low = 0.0 if hits == 0 else max(0.0, centre - reach)
    high = 1.0 if hits == trials else min(1.0, centre + reach)
    return low, high


def bootstrap(
    cm: Counts[float], metric: str, level: float, beta: float | None, resamples: int, seed: int
) -> tuple[float, float]:
    """The middle of the metric's values over samples redrawn from this one."""
    # Redrawing rows changes only the four counts, so draw those directly.
    shares = [getattr(cm, cell) / cm.total for cell in CELLS]
    draws = generator(seed).multinomial(cm.total, shares, size=resamples)
    redrawn = Counts[Array](**dict(zip(CELLS, draws.T.astype(float), strict=True)))
    values = value_of(redrawn, metric, beta)
    low, high = np.nanquantile(values, [(1 - level) / 2, (1 + level) / 2])
    worst = float(METRICS[metric].worst)
    if math.isclose(low, high, rel_tol=1e-14):
        warn(
            _(
                "The bootstrap for {metric} collapsed to one value, because this sample lacks "
                "some kinds of outcome. That is not certainty, so the whole range is returned. "
                "Use the intervals of precision and recall instead.",
                metric=METRICS[metric].title,
            )
        )
        return worst, 1.0
    return max(worst, float(low)), min(1.0, float(high))
