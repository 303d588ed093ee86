import numpy as np
import pytest
from scipy import stats

from qdiff.stats.tails import binomial_p, chernoff, fisher_p


@pytest.mark.parametrize(("shots", "chance"), [(1, 0.3), (50, 0.0), (50, 1.0), (10**7, 1e-6)])
def test_binomial_p_doubles_the_smaller_exact_tail(shots, chance):
    hits = np.arange(min(shots, 60) + 1)
    smaller = np.minimum(
        stats.binom.cdf(hits, shots, chance), stats.binom.sf(hits - 1, shots, chance)
    )
    expected = np.minimum(1, 2 * smaller)
    np.testing.assert_allclose(binomial_p(hits, shots, chance, 0.0), expected, rtol=1e-6)


@pytest.mark.parametrize(
    ("first", "second", "total"), [(50, 50, 40), (30, 9000, 700), (4000, 4000, 30)]
)
def test_fisher_p_bounds_the_exact_tail_closely(first, second, total):
    hits = np.arange(min(first, total) + 1.0)
    law = stats.hypergeom(first + second, total, first)
    exact = np.minimum(1, 2 * np.minimum(law.cdf(hits), law.sf(hits - 1)))
    ratios = fisher_p(hits, first, total - hits, second) / exact
    assert ratios.min() >= 1 - 1e-9
    assert ratios[exact < 1e-3].max() < 1.1


@pytest.mark.parametrize(("shots", "chance", "hits"), [(10**7, 0.5, 5_008_000), (100, 1e-9, 3)])
def test_chernoff_finds_nearly_the_best_tilt(shots, chance, hits):
    bound = chernoff(hits, lambda t: shots * np.logaddexp(np.log1p(-chance), np.log(chance) + t))
    exact = stats.binom.sf(hits - 1, shots, chance)
    assert exact <= bound <= 20 * exact
