import numpy as np
import pytest

from qdiff.ir.distribution import Distribution
from qdiff.stats import hellinger, total_variation
from qdiff.stats.allowance import hellinger_bound, least_hellinger, least_total_variation


def dense(weights):
    keys = np.flatnonzero(weights)
    return Distribution(len(weights).bit_length() - 1, keys, np.asarray(weights, float)[keys])


@pytest.mark.parametrize("ideal", [[0.5, 0, 0, 0.5], [0.4, 0.3, 0.2, 0.1]])
def test_the_bound_is_what_the_worst_faults_reach(ideal):
    mixtures = (0.8 * np.array(ideal) + 0.2 * faults for faults in np.eye(4))
    worst = max(hellinger(dense(ideal), dense(each)) for each in mixtures)
    assert hellinger_bound(dense(ideal), 0.8) == pytest.approx(worst)


@pytest.mark.parametrize("outcomes", [4, 64, 16384])
def test_lower_bounds_hold_however_many_outcomes_there_are(outcomes):
    rng = np.random.default_rng(outcomes)
    ideal, noise = rng.dirichlet(np.full(outcomes, 0.3), 2)
    real = 0.6 * ideal + 0.4 * noise
    truth = hellinger(dense(ideal), dense(real)), total_variation(dense(ideal), dense(real))
    for seed in range(40):
        guide, counts, clean = (dense(rng.multinomial(8000, p)) for p in (real, real, ideal))
        least = least_hellinger(dense(ideal), guide, counts, 1e-4)
        apart = least_total_variation(clean, counts, 1e-4, seed)
        assert least <= truth[0] and apart <= truth[1]
    assert outcomes > 64 or (least > truth[0] / 2 and apart > truth[1] / 2)
