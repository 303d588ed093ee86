import math

import numpy as np
import pytest

from qdiff.stats import POWER, detectable, plan_shots, pooled_share, total_variation
from tests.stats.sampling import confirmed_share, dense, ghz, porter_thomas


@pytest.mark.parametrize("probabilities", [None, dense([1]), ghz(200), porter_thomas(12)])
@pytest.mark.parametrize("difference", [0.5, 0.02, 0.001])
def test_the_plan_is_the_fewest_shots_that_detect(difference, probabilities):
    shots = plan_shots(difference, probabilities)
    assert detectable(shots, probabilities) <= difference < detectable(shots - 1, probabilities)


@pytest.mark.parametrize("difference", [0, -0.1, 1.5, math.nan])
def test_a_senseless_difference_is_refused(difference):
    with pytest.raises(ValueError, match="difference to detect"):
        plan_shots(difference)


def test_few_shots_promise_nothing():
    assert detectable(1, ghz(3)) == 1
    assert pooled_share(1000, porter_thomas(14)) == pytest.approx(1)
    assert pooled_share(1000, dense([0.99, 0.01])) == pytest.approx(0.01)


@pytest.mark.parametrize(
    ("width", "difference", "two_samples"),
    [(1, 0.02, False), (1, 0.4, False), (5, 0.02, False), (8, 0.05, False), (5, 0.02, True)],
)
def test_planned_shots_have_the_stated_power_at_the_hardest_shape(width, difference, two_samples):
    """Every outcome moves equally, along a parity of three bits, which is not tested itself."""
    truth = dense(np.ones(2**width))
    signs = np.array([(-1) ** (key & 7).bit_count() for key in range(2**width)])
    actual = dense(1 + 2 * difference * signs)
    assert total_variation(truth, actual) == pytest.approx(difference)
    shots = plan_shots(difference, None if two_samples else truth)
    assert confirmed_share(truth, actual, shots, 300, two_samples) >= POWER
    assert confirmed_share(truth, actual, shots // 4, 100, two_samples) < POWER


def test_a_difference_within_pooled_cells_is_unseen_and_declared():
    truth = dense(np.ones(256))
    actual = dense([1 + 0.2 * (-1) ** (key & 7).bit_count() for key in range(256)])
    shots = plan_shots(0.1, truth)
    assert confirmed_share(truth, actual, shots, 50) < POWER
    assert detectable(shots, truth) + pooled_share(shots, truth) > total_variation(truth, actual)
