import numpy as np
import pytest
from scipy import stats

from qdiff.stats.likelihood import levels_of, linear_cross_entropy_p
from tests.stats.sampling import splits, worst_excess


def test_levels_keep_order_and_ignore_noise():
    assert len(set(levels_of(np.array([0.25 - 1e-15, 0.25, 0.25 + 1e-15])))) == 1
    assert (np.diff(levels_of(np.array([0, 1e-30, 1e-9, 0.5, 0.52, 1])).astype(int)) > 0).all()


@pytest.mark.parametrize(("slack", "shots"), [(0, 30), (0, 300), (1e-4, 300)])
def test_linear_cross_entropy_is_valid_under_a_heavy_tail(slack, shots):
    # Nearly all of the statistic's variance is in one outcome that is seldom seen.
    chances = np.append(0.003, np.full(4000, 0.997 / 4000))
    levels, hits = levels_of(chances), splits(shots, [40, shots])
    p_values = [
        linear_cross_entropy_p(np.pad(row, (0, 3999)), chances, levels, slack) for row in hits
    ]
    assert worst_excess(p_values, stats.binom.pmf(hits[:, 0], shots, 0.003 + slack)) <= 1
