"""A light cone gives the dense reference's mean."""

from random import Random

import pytest

from qdiff.reference.wide.circuits import WideCircuit
from qdiff.reference.wide.cones import Cone
from qdiff_adapters.circuit import Circuit
from tests.reference.wide.dense import SEEDS, WIDTH, any_gates, dense_mean


@SEEDS
def test_a_cone_gives_the_mean_as_a_sum_and_as_a_state(seed):
    rng = Random(seed)
    gates, letters = any_gates(rng, 4 + seed), "".join(rng.choices("01+-rl", k=WIDTH))
    factors = tuple((qubit, rng.choice("XYZ")) for qubit in sorted(rng.sample(range(WIDTH), 2)))
    cone, start = (
        Cone(WideCircuit(Circuit.of(WIDTH, 0, gates)).form, factors),
        dict(enumerate(letters)),
    )
    right = pytest.approx(dense_mean(gates, factors, letters), abs=1e-8)
    assert (cone.expectation(start), cone.as_sum.expectation(start)) == (right, right)
