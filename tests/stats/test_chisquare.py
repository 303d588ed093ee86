import numpy as np
import pytest
from scipy import stats

from qdiff.stats.chisquare import goodness_of_fit_p, homogeneity_p, pool, sparse_cells_p
from tests.stats.sampling import splits, worst_excess


def fit_p(counts, expected, stray=0.0):
    return goodness_of_fit_p(counts, expected, np.argsort(expected, kind="stable"), stray)


def test_every_pooled_cell_expects_enough():
    expected = np.random.default_rng(0).exponential(8, size=500)
    order = np.argsort(expected)
    cells = np.add.reduceat(expected[order], pool(expected, order, 20))
    assert cells.min() >= 20
    assert cells.sum() == pytest.approx(expected.sum())
    assert len(cells) > expected.sum() / 40


def test_large_cells_give_scipys_p_values():
    expected = np.array([1e5, 2e5, 3e5, 4e5])
    counts = expected + np.array([700, -900, 400, -200])
    assert fit_p(counts, expected) == pytest.approx(stats.chisquare(counts, expected)[1], rel=0.03)
    table = stats.chi2_contingency([counts, 2 * expected])
    assert homogeneity_p(counts, 2 * expected) == pytest.approx(table[1], rel=0.03)


@pytest.mark.parametrize(
    "expected", [(20, 20), (20, 80), (20, 5000), (33, 900), (20, 20, 20), (20, 21, 5000)]
)
def test_goodness_of_fit_is_valid_over_every_sample(expected):
    expected = np.array(expected, dtype=float)
    shots = int(expected.sum())
    samples = splits(shots, [100] * (len(expected) - 1) + [shots])
    chances = stats.multinomial.pmf(samples, shots, expected / shots)
    assert worst_excess([fit_p(row, expected) for row in samples], chances) <= 1


@pytest.mark.parametrize("stray", [-5, -1, 1, 5])
def test_goodness_of_fit_allows_for_stray_shots(stray):
    expected = np.array([20.0 * abs(stray), 10_000 - 20 * abs(stray)])
    samples = splits(10_000, [300, 10_000])
    chances = stats.binom.pmf(samples[:, 0], 10_000, (expected[0] + stray) / 10_000)
    assert worst_excess([fit_p(row, expected, abs(stray)) for row in samples], chances) <= 1


@pytest.mark.parametrize("cells", [8, 100, 2000])
def test_goodness_of_fit_is_valid_with_many_smallest_cells(cells):
    """Importance sampling: overdispersed samples reach the tail, and are weighted back."""
    rng = np.random.default_rng(cells)
    shots, expected = 20 * cells, np.full(cells, 20.0)
    prior = expected / (6 * np.sqrt(2 / cells))
    samples = rng.multinomial(shots, rng.dirichlet(prior, size=150 if cells > 100 else 2000))
    log_ratios = stats.multinomial.logpmf(samples, shots, expected / shots)
    log_ratios -= stats.dirichlet_multinomial.logpmf(samples, prior, shots)
    p_values = np.array([fit_p(row.astype(float), expected) for row in samples])
    for level in (1e-6, 1e-9):
        assert 0 < np.mean(np.exp(log_ratios) * (p_values <= level)) <= level


@pytest.mark.parametrize(
    ("test", "totals", "shots"),
    [
        (homogeneity_p, (40, 40), 40),
        (homogeneity_p, (40, 2000), 1020),
        (homogeneity_p, (40, 40, 40), 60),
        (homogeneity_p, (2100, 2100), 41),
        (homogeneity_p, (400, 20_000), 1020),
        (sparse_cells_p, (39, 39), 39),
        (sparse_cells_p, (30, 20, 10), 12),
        (sparse_cells_p, (6, 6, 6, 6), 12),
        (sparse_cells_p, (2, 3, 5, 10_000), 100),
        (sparse_cells_p, (1500, 20_000), 200),
    ],
)
def test_two_sample_tests_are_valid_over_every_split(test, totals, shots):
    samples = splits(shots, totals)
    chances = stats.multivariate_hypergeom.pmf(samples.astype(int), totals, shots)
    p_values = [test(row, totals - row) for row in samples]
    assert worst_excess(p_values, chances) <= 1
