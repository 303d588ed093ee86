"""A sparse state is held to the dense reference."""

from random import Random

import pytest

from qdiff.ir.matrices import unitary
from qdiff.reference.wide.sparse import sparse_state
from tests.reference.wide.dense import SEEDS, WIDTH, any_gates


@SEEDS
def test_a_sparse_state_is_the_dense_one(seed):
    gates = any_gates(Random(seed), 12)
    state = sparse_state(gates)
    found = [state.get(int(f"{index:0{WIDTH}b}"[::-1], 2), 0) for index in range(2**WIDTH)]
    assert found == pytest.approx(unitary(gates, WIDTH)[:, 0], abs=1e-12)
