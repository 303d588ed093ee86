"""This module says how many shots a difference needs, and what difference some shots can see.

A difference is a total variation, between the distributions either of one tested parity or of the
chi-square test's cells. No test sees every total variation with far fewer shots than outcomes.
"""

from __future__ import annotations

import math

import numpy as np

from qdiff.ir.distribution import Distribution, Weights
from qdiff.stats.chisquare import MIN_EXPECTED, critical_statistic
from qdiff.stats.compare import MAIN_SHARE
from qdiff.stats.confirm import FLAG_LEVEL
from qdiff.stats.parities import BLOCK, parity_names

POWER = 0.95
# With four times the shots, confirmation loses less than the rest.
_FLAG_POWER = 0.97
_TWO_SAMPLE_OUTCOMES = 32


def detectable(shots: int, probabilities: Distribution | None = None) -> float:
    """Returns the difference, of any shape, that the combined test confirms with chance ≥ POWER.

    Without `probabilities`, it is for two samples of `shots` each, and covers the cells of up to
    32 outcomes and the parities of up to 64 bits. 1 means that nothing is promised.
    """
    if shots < 1:
        raise ValueError(f"shots must be at least 1, not {shots}")
    return min(1.0, _difference(shots, probabilities))


def plan_shots(difference: float, probabilities: Distribution | None = None) -> int:
    """Returns the fewest shots for which `detectable` is at most `difference`."""
    if not 1e-6 <= difference <= 1:
        raise ValueError(f"the difference to detect must be from 1e-06 to 1, not {difference}")
    shots = 1
    # More shots make more cells, which need more shots, so this climbs to the answer from below.
    while (seen := _difference(shots, probabilities)) > difference:
        shots = max(shots + 1, int(shots * (seen / difference) ** 2))
    return shots


def pooled_share(shots: int, probabilities: Distribution) -> float:
    """Returns the probability of the outcomes too rare to be cells of their own.

    Pooling hides about this much total variation at most, beyond `detectable`.
    """
    chances = _chances(probabilities)
    return min(1.0, float(chances[chances * shots < MIN_EXPECTED].sum()))


def _difference(shots: int, probabilities: Distribution | None) -> float:
    if probabilities is None:
        cells, width, effective_shots = float(_TWO_SAMPLE_OUTCOMES), BLOCK, shots / 2
    else:
        cells = np.minimum(1, _chances(probabilities) * (shots / MIN_EXPECTED)).sum()
        width, effective_shots = probabilities.width, shots
    level = FLAG_LEVEL * MAIN_SHARE
    needed = max(
        _noncentrality(max(1.0, cells - 1), level),
        _noncentrality(1.0, level / max(1, len(parity_names(width)))),
    )
    # A total variation d gives a noncentrality of 4 d^2 a shot, or more.
    return math.sqrt(needed / (4 * effective_shots))


def _noncentrality(freedom: float, level: float) -> float:
    from scipy.special import chndtrinc

    return float(chndtrinc(critical_statistic(freedom, level), freedom, 1 - _FLAG_POWER))


def _chances(probabilities: Distribution) -> Weights:
    return np.asarray(probabilities.weights.clip(0) / probabilities.total)
