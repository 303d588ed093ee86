"""These are effect sizes. Each normalises its arguments, so counts and probabilities mix freely."""

from __future__ import annotations

import math

import numpy as np

from qdiff.ir.distribution import Distribution, Weights, side_by_side


def total_variation(a: Distribution, b: Distribution) -> float:
    """Returns the total variation, from 0 to 1.

    Weights that cannot be normalised (none, or NaN) are at distance 1.
    """
    if not (has_mass(a) and has_mass(b)):
        return 1.0
    first, second = _normalised(a, b)
    return min(1.0, float(np.abs(first - second).sum()) / 2)


def hellinger(a: Distribution, b: Distribution) -> float:
    """Returns Hellinger's distance, from 0 to 1.

    Weights that cannot be normalised (none, or NaN) are at distance 1.
    """
    if not (has_mass(a) and has_mass(b)):
        return 1.0
    # A density matrix's diagonal can round to just below zero.
    first, second = (np.sqrt(weights.clip(0)) for weights in _normalised(a, b))
    return min(1.0, math.sqrt(np.square(first - second).sum() / 2))


def cross_entropy(observed: Distribution, expected: Distribution) -> float | None:
    """Returns the cross entropy in bits, or None where it is undefined or infinite.

    It is infinite if an impossible outcome was observed.
    """
    if not (has_mass(observed) and has_mass(expected)):
        return None
    shares, probabilities = _normalised(observed, expected)
    seen = shares > 0
    if (probabilities[seen] <= 0).any():
        return None
    return max(0.0, -float(shares[seen] @ np.log2(probabilities[seen])))


def has_mass(distribution: Distribution) -> bool:
    return 0 < distribution.total < math.inf


def _normalised(a: Distribution, b: Distribution) -> tuple[Weights, Weights]:
    first, second = side_by_side(a, b)
    return first / a.total, second / b.total
