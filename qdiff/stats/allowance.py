"""This module tells whether shots are further off than noise explains.

docs/devices.md derives the bounds.
"""

from __future__ import annotations

import math

import numpy as np

from qdiff.ir.distribution import Distribution

_HEAVIEST_WEIGHT = 8.0


def hellinger_bound(ideal: Distribution, survival: float) -> float:
    """Returns how far off a device can be if a share `survival` of its shots meet no fault.

    The rest then all fall on the outcome that is least likely.
    """
    rarest = float(ideal.weights.min()) if len(ideal.keys) == 1 << ideal.width else 0.0
    overlap = math.sqrt(survival) * (1 - rarest)
    overlap += math.sqrt(max(0.0, rarest * (survival * rarest + 1 - survival)))
    return math.sqrt(max(0.0, 1 - overlap))


def least_hellinger(
    ideal: Distribution, guide: Distribution, counts: Distribution, risk: float
) -> float:
    """Bounds the distance from below, wrong with chance `risk` if `counts` are apart from `guide`.

    For any weights w, the overlap Σ√(PQ) is at most √(E_P[1/w] E_Q[w]). `guide` chooses w, and
    Maurer and Pontil's empirical Bernstein bound holds E_Q[w]. Unlike the distance of the counts
    themselves, this is sound however many outcomes there are.
    """
    possible = ideal.weights > 0
    keys, chances = ideal.keys[possible], ideal.weights[possible]
    seen = guide.at(keys)
    # Half a shot, shared out as the ideal has it, stands in where none fell.
    estimate = (seen + np.minimum(0.5, chances * guide.total)) / guide.total
    weights = np.minimum(np.sqrt(chances / estimate), _HEAVIEST_WEIGHT)
    shots, shares = counts.total, counts.at(keys) / counts.total
    mean = float(shares @ weights)
    variance = max(0.0, float(shares @ weights**2) - mean**2) * shots / max(1, shots - 1)
    surprise = math.log(2 / risk) if risk < 1 else 0.0
    margin = math.sqrt(2 * variance * surprise / shots)
    margin += 7 * float(weights.max()) * surprise / (3 * max(1, shots - 1))
    overlap = math.sqrt(float(chances @ (1 / weights)) * (mean + margin))
    return math.sqrt(max(0.0, 1 - overlap))


def least_total_variation(a: Distribution, b: Distribution, risk: float, seed: int) -> float:
    """Bounds the distance of two sets of counts from below.

    Half of each picks the outcomes to count.
    """
    rng = np.random.default_rng(seed)
    keys = np.union1d(a.keys, b.keys)
    halves = []
    for counts in (each.at(keys).round().astype(np.int64) for each in (a, b)):
        first = rng.multivariate_hypergeometric(counts, int(counts.sum()) // 2)
        halves.append((first / max(1, first.sum()), counts - first))
    (guide_a, rest_a), (guide_b, rest_b) = halves
    chosen = guide_a > guide_b
    gap = rest_a[chosen].sum() / rest_a.sum() - rest_b[chosen].sum() / rest_b.sum()
    margin = math.sqrt(math.log(1 / risk) / 2 * (1 / rest_a.sum() + 1 / rest_b.sum()))  # Hoeffding
    return max(0.0, float(gap) - margin)
