"""These tests ask how likely the observed outcomes are in the reference, whichever they are."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from qdiff.ir.distribution import Weights
from qdiff.stats.chisquare import MIN_EXPECTED
from qdiff.stats.tails import binomial_at_least, binomial_p, chernoff, log_sum_exp

Levels = NDArray[np.uint16]

# An amplitude that should cancel leaves its rounding error, squared.
_IMPOSSIBLE = 1e-20
_DROPPED_BITS = 17


def levels_of(chances: Weights) -> Levels:
    """Returns probabilities rounded to 64 steps an octave, as integers in the same order.

    These sort in linear time, and noise in the last digits does not reorder equal ones.
    """
    bits = chances.astype(np.float32).view(np.uint32)
    return ((bits + (1 << _DROPPED_BITS - 1)) >> _DROPPED_BITS).astype(np.uint16)


def impossible_outcomes_p(counts: Weights, chances: Weights, slack: float) -> float:
    impossible = chances < _IMPOSSIBLE
    allowed = chances[impossible].sum() + slack
    return float(binomial_at_least(counts[impossible].sum(), int(counts.sum()), allowed))


def rare_outcomes_p(
    counts: Weights, chances: Weights, order: NDArray[np.intp], slack: float
) -> float | None:
    """Tests the rarest outcomes, too few to fill a cell, which pooling adds to a likelier one."""
    shots = int(counts.sum())
    running = chances[order].cumsum()
    rare = int(running.searchsorted(min(MIN_EXPECTED * max(1 / shots, slack), 0.75)))
    if not rare or chances[order[rare - 1]] < _IMPOSSIBLE:
        return None
    return float(binomial_p(counts[order[:rare]].sum(), shots, running[rare - 1], slack))


def linear_cross_entropy_p(
    counts: Weights, chances: Weights, levels: Levels, slack: float
) -> float | None:
    """Tests the sum of the shots' probabilities, two-sided.

    Returns None if all are equally likely.
    """
    masses = np.bincount(levels, chances)
    if np.count_nonzero(masses > _IMPOSSIBLE) < 2:
        return None
    used = np.flatnonzero(masses > 0)
    top = _chances_of(used)[-1]
    scores, seen = _chances_of(used) / top, np.flatnonzero(counts > 0)
    shots = counts.sum()
    statistic = float(counts[seen] @ _chances_of(levels[seen])) / top
    sign = 1 if statistic > shots * (masses[used] @ scores) else -1
    # At worst, the slack falls on the score that is furthest out: 1 above, and 0 below.
    signed = np.append(sign * scores, max(sign, 0))
    with np.errstate(divide="ignore"):
        log_masses = np.log(np.append(masses[used], slack))
    bound = chernoff(
        sign * statistic, lambda tilts: shots * log_sum_exp(log_masses + tilts[:, None] * signed)
    )
    return min(1.0, 2 * bound)


def _chances_of(levels: Levels | NDArray[np.intp]) -> Weights:
    return (levels.astype(np.uint32) << _DROPPED_BITS).view(np.float32).astype(np.float64)
