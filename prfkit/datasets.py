"""The course's examples. All are made up, and the same on every machine."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from .inputs import Array, require_choice, require_number, require_whole


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Predictions:
    """Arrays of one length. A file may lack the predictions or the scores; they are then None."""

    y_true: Array
    y_pred: Array | None = None
    y_score: Array | None = None

    def __repr__(self) -> str:
        fields = [name for name in ("y_true", "y_pred", "y_score") if vars(self)[name] is not None]
        return f"<Predictions: {len(self.y_true)} rows of {', '.join(fields)}>"


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Simulated(Predictions):
    """Drawn with RandomState, whose stream NumPy promises never to change."""

    y_pred: Array
    y_score: Array


def eggs() -> Simulated:
    """100 eggs (1 is boiled), how firm each felt from 0 to 1, and the guess made at 0.5.

    >>> eggs()
    <Predictions: 100 rows of y_true, y_pred, y_score>
    """
    random = np.random.RandomState(11)
    boiled, raw = (np.round(random.beta(a, b, 500) * 50) / 50 for a, b in [(4, 2.8), (2.4, 5.5)])
    groups = [boiled[boiled >= 0.5][:30], boiled[boiled < 0.5][:15]]
    groups += [raw[raw >= 0.5][:5], raw[raw < 0.5][:50]]
    order = random.permutation(100)
    return _at_half(np.repeat([1, 0], [45, 55])[order], np.concatenate(groups)[order])


def simulated(separation: float = 1.5, negatives_per_positive: int = 1) -> Simulated:
    """200 positives and some negatives, whose scores lie on two bell curves `separation` apart.

    More negatives are copies of the same 200, so that nothing changes but the prevalence.
    """
    separation = require_number(separation, "separation", -10, 10)
    require_number(negatives_per_positive, "negatives_per_positive", 1, 100_000)
    negatives = np.tile(_bell_curve() - separation / 2, int(negatives_per_positive))
    logits = np.concatenate([_bell_curve() + separation / 2, negatives])
    return _at_half(np.repeat([1, 0], [200, len(negatives)]), 1 / (1 + np.exp(-logits)))


def calibrated(size: int = 200_000) -> Simulated:
    """Scores that are true probabilities: of the examples scored 0.3, 30% are positive."""
    size = require_whole(size, "size", 0, 10**9)
    random = np.random.RandomState(0)
    scores = random.randint(0, 101, size) / 100
    return _at_half((random.random_sample(size) < scores).astype(int), scores)


class Photos(NamedTuple):
    X: Array  # a row of 20 numbers for each photo
    y: Array  # 1 if its part is faulty
    part: Array


def photos(parts: int = 100, each: int = 6, seed: int = 0) -> Photos:
    """Simulated photos, nearly alike for one part. A coin decides which parts are faulty.

    >>> photos().X.shape
    (600, 20)
    """
    parts, each = require_whole(parts, "parts", 1, 10**5), require_whole(each, "each", 1, 100)
    random = np.random.RandomState(require_whole(seed, "seed", 0, 2**32 - 1))
    looks, is_faulty = random.normal(size=(parts, 20)), random.random_sample(parts) < 0.5
    part = np.arange(parts).repeat(each)
    X = looks[part] + random.normal(scale=0.1, size=(len(part), 20))
    return Photos(X, is_faulty[part].astype(int), part)


def egg_photos(seed: int = 0) -> tuple[list[Array], list[Array], list[Array]]:
    """For each of 60 photos: the eggs' true boxes, and a detector's boxes and their scores."""
    random = np.random.RandomState(require_whole(seed, "seed", 0, 2**32 - 1))
    spots = np.array([(x, y, x, y) for x in range(20, 140, 32) for y in (20, 56)])
    truth, predicted, scores = [], [], []
    for _photo in range(60):
        half = random.randint(4, 13, (8, 1)) * np.array([-0.8, -1, 0.8, 1])
        places, is_egg = spots + half, random.random_sample(8) < 0.6
        # An egg usually gets one box, and sometimes a second. An empty spot may get one too.
        chances = np.append(np.where(is_egg, 0.88, 0.25), is_egg * 0.15)
        means = np.append(np.where(is_egg, 1.2, -0.6), [-0.4] * 8)
        is_drawn = random.random_sample(16) < chances
        moved = np.tile(places, (2, 1)) + random.normal(0, 1.2, (16, 4))
        truth.append(places[is_egg].round(1))
        predicted.append(np.sort(moved.reshape(16, 2, 2), axis=1).reshape(16, 4)[is_drawn].round(1))
        scores.append((1 / (1 + np.exp(-random.normal(means))))[is_drawn].round(2))
    return truth, predicted, scores


def sample_file() -> Path:
    """The path of a small CSV file: 200 factory parts, each 'defect' or 'ok', with a score."""
    return Path(__file__).with_name("sample_predictions.csv")


def path(name: str) -> Path:
    """The path of a file that a lesson reads. It is in prfkit, so a notebook works by itself."""
    files = {file.name: file for file in sorted(Path(__file__).with_name("data").iterdir())}
    require_choice(name, "name", files)
    return files[name]


@cache
def _bell_curve() -> Array:
    return np.array([NormalDist().inv_cdf((rank + 0.5) / 200) for rank in range(200)])


def _at_half(y_true: Array, y_score: Array) -> Simulated:
    return Simulated(y_true=y_true, y_score=y_score, y_pred=(y_score >= 0.5).astype(int))
