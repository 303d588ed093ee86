"""These tail probabilities are exact or err on the large side."""

from __future__ import annotations

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from qdiff.ir.distribution import Weights

_COARSE_TILTS: Weights = np.logspace(-6, 6, 13, base=4, dtype=np.float64)
_REFINEMENTS = (np.logspace(-2, 2, 9, base=2), np.logspace(-0.5, 0.5, 9, base=2))


def binomial_at_least(hits: ArrayLike, shots: int, chance: ArrayLike) -> Weights:
    from scipy.special import betainc

    count = np.asarray(hits, dtype=np.float64)
    tail = betainc(np.maximum(count, 1), shots - count + 1, np.clip(chance, 0.0, 1.0))
    return np.where(count > 0, tail, 1.0)


def binomial_p(hits: ArrayLike, shots: int, chance: ArrayLike, slack: float) -> Weights:
    """Returns the two-sided p-value, against every chance within `slack` of the given one."""
    many = binomial_at_least(hits, shots, np.add(chance, slack))
    few = binomial_at_least(np.subtract(shots, hits), shots, np.subtract(1 + slack, chance))
    return (2 * np.minimum(many, few)).clip(max=1.0)


def fisher_p(first_hits: Weights, first: int, second_hits: Weights, second: int) -> Weights:
    """Returns Fisher's two-sided p-value of equal chances in `first` and `second` shots.

    The ratio of successive hypergeometric terms only falls, so a geometric series bounds the tail.
    """
    hits = first_hits + second_hits
    observed = np.exp(
        log_choose(first, first_hits)
        + log_choose(second, second_hits)
        - log_choose(first + second, hits)
    )
    first_misses, second_misses = first - first_hits, second - second_hits
    up = first_misses * second_hits / ((first_hits + 1) * (second_misses + 1))
    down = first_hits * second_misses / ((first_misses + 1) * (second_hits + 1))
    return np.asarray(np.minimum(1.0, 2 * observed / (1 - np.minimum(up, down))))


def log_choose(total: ArrayLike, chosen: ArrayLike) -> Weights:
    """Returns the log of the binomial coefficient: minus infinity if `chosen` exceeds `total`."""
    from scipy.special import gammaln

    n, k = np.asarray(total, dtype=np.float64), np.asarray(chosen, dtype=np.float64)
    return gammaln(n + 1) - gammaln(k + 1) - gammaln(np.maximum(n - k + 1, 0))


def log_sum_exp(terms: Weights) -> Weights:
    """Returns log Σ exp over the last axis.

    SciPy's own costs more than a whole small comparison.
    """
    largest = terms.max(axis=-1)
    return np.asarray(largest + np.log(np.exp(terms - largest[..., None]).sum(axis=-1)))


def chernoff(statistic: float, log_mgf: Callable[[Weights], Weights]) -> float:
    """Bounds the chance that a sum of terms, each of size 1 at most, reaches `statistic`.

    Every tilt gives a true bound, so a rough search loses a little power and no validity.
    """
    tilts = _COARSE_TILTS
    for steps in _REFINEMENTS:
        tilts = tilts[np.argmin(log_mgf(tilts) - tilts * statistic)] * steps
    return math.exp(min(0.0, (log_mgf(tilts) - tilts * statistic).min()))
