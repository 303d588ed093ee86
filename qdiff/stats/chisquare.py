"""These are chi-square tests on pooled cells, and a test for the cells too sparse for them."""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import NDArray

from qdiff.ir.distribution import Weights
from qdiff.stats.tails import chernoff, log_choose, log_sum_exp

MIN_EXPECTED = 20
# A sparse cell expects under MIN_EXPECTED shots, so this many is as telling as any more.
_SPARSE_CAP = 100
# The continuity correction, in shots.
_HALF_STEP = 0.5


def pool(expected: Weights, order: NDArray[np.intp], least: float) -> NDArray[np.intp]:
    """Returns where each cell starts in `order` (rarest first), so each expects `least` or more."""
    running = expected[order].cumsum()
    starts, reached = [], 0.0
    start = 0
    while (last := int(running.searchsorted(reached + least))) < len(running):
        starts.append(start)
        start, reached = last + 1, running[last]
    return np.array(starts, dtype=np.intp)


def goodness_of_fit_p(
    counts: Weights, expected: Weights, order: NDArray[np.intp], stray: float
) -> float | None:
    """Returns the p-value of the counts against the expected ones.

    `stray` is how many shots numerical error may be expected to misplace.
    """
    starts = pool(expected, order, MIN_EXPECTED * max(1.0, stray))
    if len(starts) < 2:
        return None
    observed, wanted = (np.add.reduceat(row[order], starts) for row in (counts, expected))
    return _table_p(observed, wanted, len(starts) - 1, _HALF_STEP + stray)


def homogeneity_p(smaller: Weights, larger: Weights) -> float | None:
    """Returns the p-value that two samples share a distribution.

    Pooling looks at the combined counts alone, on which the test is conditioned.
    """
    totals = smaller + larger
    share = smaller.sum() / totals.sum()
    order = np.argsort(totals, kind="stable")
    starts = pool(totals, order, MIN_EXPECTED / share)
    if len(starts) < 2:
        return None
    observed = np.array([np.add.reduceat(row[order], starts) for row in (smaller, larger)])
    expected = np.outer([share, 1 - share], observed.sum(axis=0))
    # A shot that changes cells in one sample displaces one in the other.
    return _table_p(observed, expected, len(starts) - 1, _HALF_STEP / math.sqrt(1 - share))


def sparse_cells_p(smaller: Weights, larger: Weights) -> float | None:
    """Tests whether the repeats of rare outcomes keep to one sample, which pooling would hide.

    Given its combined count, a cell splits binomially. Each cell scores its deviance, and
    the scores' own distributions bound their sum.
    """
    totals = smaller + larger
    share = smaller.sum() / totals.sum()
    sparse = (totals > 1) & (totals * share < MIN_EXPECTED)
    if not sparse.any():
        return None
    sizes, rows, cells = np.unique(totals[sparse], return_inverse=True, return_counts=True)
    scores, log_chances = _split_scores(sizes, share)
    statistic = scores[rows, np.minimum(smaller[sparse], _SPARSE_CAP).astype(np.intp)].sum()
    bound = chernoff(
        statistic, lambda tilts: log_sum_exp(log_chances + tilts[:, None, None] * scores) @ cells
    )
    # The bound lets cells split independently, but the samples' sizes are fixed. Conditioning on
    # them raises a chance by at most this ratio.
    ratio = _binomial_peak(totals[~sparse].sum(), share) / _binomial_peak(totals.sum(), share)
    return min(1.0, bound * ratio)


def critical_statistic(freedom: float, level: float) -> float:
    """Returns the statistic whose p-value is under `level` however small the pooled cells are."""
    from scipy.special import chdtri

    root = math.sqrt(chdtri(freedom, level)) + _allowance(MIN_EXPECTED, _HALF_STEP * math.sqrt(2))
    return root**2 * (1 + 1 / (5 * MIN_EXPECTED))


def _table_p(observed: Weights, expected: Weights, freedom: int, moved: float) -> float:
    from scipy.special import chdtrc, xlogy

    # Pearson's statistic overrates a surplus in a small cell and the likelihood ratio a deficit.
    pearson = (np.square(observed - expected) / expected).sum()
    # Williams's correction, with 5 for his 6 to cover the next term of the series.
    inflation = 1 + (1 / expected).sum() / (5 * freedom)
    likelihood_ratio = 2 * xlogy(observed, observed / expected).sum() / inflation
    root = math.sqrt(max(0.0, min(pearson, likelihood_ratio))) - _allowance(expected.min(), moved)
    return float(chdtrc(freedom, max(0.0, root) ** 2))


def _allowance(smallest_cell: float, moved: float) -> float:
    """Returns how far the statistic's root can shift if `moved` shots change cells."""
    return moved * math.sqrt(2 / smallest_cell)


def _binomial_peak(shots: float, chance: float) -> float:
    mode = math.floor((shots + 1) * chance)
    log_order = mode * math.log(chance) + (shots - mode) * math.log1p(-chance)
    return math.exp(log_choose(shots, mode) + log_order)


def _split_scores(sizes: Weights, share: float) -> tuple[Weights, Weights]:
    """Returns the score and log-probability of each split (columns) of each cell size (rows)."""
    from scipy.special import betainc, xlogy

    size = sizes[:, None]
    hits = np.arange(min(sizes[-1], _SPARSE_CAP) + 1)
    misses = np.maximum(size - hits, 0)
    log_chances = log_choose(size, hits) + hits * math.log(share) + misses * math.log1p(-share)
    capped = sizes > _SPARSE_CAP
    beyond = betainc(_SPARSE_CAP, sizes[capped] - _SPARSE_CAP + 1, share)
    log_chances[capped, -1] = np.log(beyond.clip(np.finfo(np.float64).tiny))
    scores = xlogy(hits, hits / (size * share)) + xlogy(misses, misses / (size * (1 - share)))
    # The samples' sizes fix the sum of the surpluses, so the part linear in them is only noise.
    surplus = hits - size * share
    covariance = (np.exp(log_chances) * scores * surplus).sum(axis=1, keepdims=True)
    scores -= surplus * covariance / (size * share * (1 - share))
    scores = np.where(hits <= size, scores, 0.0)
    return scores / np.abs(scores).max(), log_chances
