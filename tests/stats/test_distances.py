import math

import numpy as np
import pytest

from qdiff.ir.distribution import Distribution, side_by_side
from qdiff.stats import cross_entropy, hellinger, total_variation
from tests.stats.sampling import dense, ghz


def test_known_values_with_counts_and_probabilities_mixed():
    counts, uniform = Distribution.of(2, {0: 30, 3: 30}), dense([0.25] * 4)
    assert total_variation(counts, uniform) == pytest.approx(0.5)
    assert hellinger(counts, uniform) == pytest.approx(math.sqrt(1 - math.sqrt(0.5)))
    assert cross_entropy(counts, uniform) == pytest.approx(2)
    assert cross_entropy(uniform, counts) is None


@pytest.mark.parametrize("distance", [total_variation, hellinger])
def test_equal_and_disjoint_wide_distributions(distance):
    assert distance(ghz(300), ghz(300)) == 0
    assert distance(ghz(300), Distribution.of(300, {2**200: 1})) == pytest.approx(1)


@pytest.mark.parametrize("weights", [{}, {0: 0.0}, {0: math.nan}, {0: math.inf}])
def test_unusable_weights_are_as_far_as_can_be(weights):
    broken = Distribution.of(2, weights)
    assert total_variation(broken, ghz(2)) == hellinger(ghz(2), broken) == 1
    assert cross_entropy(broken, ghz(2)) is None


def test_a_weight_rounded_below_zero_is_harmless():
    assert hellinger(dense([1, -1e-17]), dense([1, 0])) == 0


@pytest.mark.parametrize("shift", [0, 100])
def test_side_by_side_covers_the_outcomes_of_either(shift):
    rng = np.random.default_rng(0)
    for _ in range(50):
        a, b = (
            Distribution.of(4 + shift, {int(k) << shift: rng.random() for k in rng.choice(16, n)})
            for n in rng.integers(1, 30, size=2)
        )
        keys = np.union1d(a.keys, b.keys)
        np.testing.assert_array_equal(side_by_side(a, b), (a.at(keys), b.at(keys)))
