import random

import pytest

from qdiff.ir.distribution import Distribution
from qdiff.stats.parities import odd_weights, parity_names


@pytest.mark.parametrize("width", [1, 2, 3, 9, 33, 62, 63, 64, 65, 130])
def test_each_name_has_its_own_paritys_weight(width):
    rng = random.Random(width)
    weights = {rng.getrandbits(width): rng.randint(1, 99) for _ in range(20)}
    odd = odd_weights(Distribution.of(width, weights))
    for name, weight in zip(parity_names(width), odd, strict=True):
        bits = [int(word) for word in name.split() if word.isdigit()] or range(width)
        mask = sum(1 << bit for bit in bits)
        assert weight == sum(w for key, w in weights.items() if (key & mask).bit_count() % 2)


def test_a_support_of_many_chunks_is_counted_once():
    odd = odd_weights(Distribution.of(14, dict.fromkeys(range(2**14), 1)))
    assert odd.tolist() == [2**13] * (14 + 91 + 1)
