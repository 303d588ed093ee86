import dataclasses
import json
import subprocess
import sys

import numpy as np
import pytest
from scipy import stats

from qdiff.ir.distribution import Distribution
from qdiff.stats import compare_samples, compare_to_exact
from tests.stats.sampling import (
    confirmed_share,
    dense,
    draw,
    ghz,
    porter_thomas,
    splits,
    worst_excess,
)

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("test", ["combined", "chi2", "ks"])
@pytest.mark.parametrize(
    ("chances", "shots"), [((0.5, 0.5), 45), ((0.02, 0.98), 1000), ((1e-5, 0.1, 0.89999), 16)]
)
def test_one_sample_is_valid_over_every_sample(test, chances, shots):
    samples = splits(shots, [100] * (len(chances) - 1) + [shots])
    p_values = [compare_to_exact(dense(row), dense(chances), test).p_value for row in samples]
    assert worst_excess(p_values, stats.multinomial.pmf(samples, shots, chances)) <= 1


@pytest.mark.parametrize("test", ["combined", "chi2", "ks"])
@pytest.mark.parametrize(("totals", "shots"), [((45, 45), 45), ((12, 12, 50), 20)])
def test_two_samples_are_valid_over_every_split(test, totals, shots):
    samples = splits(shots, totals)
    p_values = [compare_samples(dense(row), dense(totals - row), test).p_value for row in samples]
    chances = stats.multivariate_hypergeom.pmf(samples.astype(int), totals, shots)
    assert worst_excess(p_values, chances) <= 1


@pytest.mark.parametrize(("few", "many"), [(12, 12), (8, 300), (40, 55), (200, 200)])
def test_two_sample_ks_bounds_scipys_exact_p_value(few, many):
    rng = np.random.default_rng(0)
    for shift in np.linspace(0, 2, 10):
        a, b = rng.normal(shift, size=few), rng.normal(size=many)
        first, second = (Distribution.of(50, {int((x + 9) * 1e12): 1 for x in s}) for s in (a, b))
        assert compare_samples(first, second, "ks").p_value >= stats.ks_2samp(a, b)[1]


@pytest.mark.parametrize("shots", [1, 2, 1000, 5_000_000])
@pytest.mark.parametrize("source", [dense([1]), dense([0, 1]), ghz(63), ghz(300), porter_thomas(9)])
def test_equal_distributions_pass_at_any_size(source, shots):
    rng = np.random.default_rng(1)
    sample = draw(rng, source, shots)
    for evidence in (
        compare_to_exact(sample, source),
        compare_samples(draw(rng, source, 700), sample),
    ):
        assert 1e-3 < evidence.p_value <= 1
        json.dumps(dataclasses.asdict(evidence), allow_nan=False)


def test_a_certain_outcome_leaves_no_degree_of_freedom():
    counts = Distribution.of(3, {5: 100})
    for evidence in (compare_to_exact(counts, counts), compare_samples(counts, counts)):
        assert (evidence.p_value, evidence.chi2_p, evidence.ks_p) == (1, None, None)


@pytest.mark.parametrize("test", ["combined", "chi2"])
def test_an_impossible_outcome_counts_unless_slack_explains_it(test):
    counts = Distribution.of(2, {0: 500, 1: 1, 3: 499})
    evidence = compare_to_exact(counts, ghz(2), test)
    assert (evidence.p_value, evidence.chi2_p, evidence.strongest) == (0, 0, "impossible outcomes")
    assert compare_to_exact(counts, dense([0.5, 1e-33, 0, 0.5]), test, 1e-12).p_value < 1e-6
    assert compare_to_exact(counts, ghz(2), test, 1e-4).p_value > 0.1


def test_chi2_sees_a_rare_outcome_that_pooling_hides():
    evidence = compare_to_exact(dense([950, 50]), dense([0.9999, 0.0001]), "chi2")
    assert evidence.p_value < 1e-12
    assert evidence.strongest == "rare outcomes"


@pytest.mark.parametrize("test", ["combined", "chi2", "ks"])
@pytest.mark.parametrize("moved", [(-1, 1, 0, 0), (0, -1, 0, 1), (1, 0, -1, 0), (0, 0, -1, 1)])
def test_slack_covers_any_error_of_its_size(test, moved):
    chances = np.array([0.7, 0.2998, 0.0002, 0])
    sample = draw(np.random.default_rng(0), dense(chances + 1e-4 * np.array(moved)), 10**10)
    assert compare_to_exact(sample, dense(chances), test, 1e-4).p_value > 1e-3
    assert compare_to_exact(sample, dense(chances), test, 1e-6).p_value < 1e-6


def test_the_strongest_component_is_named():
    rng, keys, uniform = np.random.default_rng(0), np.arange(2**14), dense(np.ones(2**14))
    even = dense([1 - key.bit_count() % 2 for key in range(2**14)])
    for source, name in [
        (dense(1 + (keys >> 3 & 1)), "bit 3"),
        (dense(1 + ((keys >> 2 ^ keys >> 9) & 1)), "parity of bits 2 and 9"),
        (even, "parity of all bits"),
    ]:
        sample = draw(rng, source, 1000)
        assert compare_to_exact(sample, uniform).strongest == name
        assert compare_samples(sample, draw(rng, uniform, 3000)).strongest == name


@pytest.mark.parametrize("two_samples", [False, True])
def test_bit_reversal_is_caught_with_fewer_shots_than_outcomes(two_samples):
    truth = porter_thomas(14)
    assert confirmed_share(truth, truth.select(range(13, -1, -1)), 8192, 5, two_samples) == 1


@pytest.mark.parametrize("weights", [{}, {0: 0.5, 3: 0.5}, {0: 5, 3: -1}, {0: np.nan}])
def test_counts_must_be_counts(weights):
    with pytest.raises(ValueError, match="whole numbers"):
        compare_to_exact(Distribution.of(2, weights), ghz(2))


def test_widths_must_match():
    with pytest.raises(ValueError, match="1 bits with outcomes of 2"):
        compare_to_exact(dense([3, 4]), ghz(2))


def test_importing_leaves_scipy_unloaded():
    check = "import sys, qdiff.stats; sys.exit('scipy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
