"""A wide circuit's outcomes are held to the dense reference."""

from random import Random

import pytest

from qdiff.generate.wide import clifford
from qdiff.reference import simulate
from qdiff.reference.wide.circuits import WideCircuit
from qdiff.stats import total_variation
from qdiff_adapters.circuit import Circuit, Gate, If, Measure, Reset, Store
from qdiff_adapters.circuit.conditions import Equals, Logic, Not, is_set
from tests.reference.wide.dense import SEEDS, WIDTH


@SEEDS
@pytest.mark.parametrize("is_clifford", [True, False])
def test_a_dynamic_circuits_outcomes(seed, is_clifford):
    rng = Random(seed)
    conditions = [is_set(0), Not(is_set(1)), Logic("xor", (is_set(0), is_set(2)))]
    if not is_clifford:
        conditions = [Equals((0, 1), 2), *(Logic(e, (is_set(0), is_set(1))) for e in ("and", "or"))]
    body = clifford(rng, WIDTH, 6)
    for bit in range(3):
        flips = [(Gate(rng.choice("xyz"), (rng.randrange(WIDTH),)),) for _ in range(2)]
        body += [Measure(rng.randrange(WIDTH), bit), If(rng.choice(conditions), *flips)]
        body += [Reset(rng.randrange(WIDTH)), Gate("h", (bit,)), Gate("cx", (bit, 4))]
    circuit = Circuit.of(
        WIDTH, 7, [*body, Store(3, rng.choice(conditions)), Measure(4, 4), Measure(0, 5)]
    )
    wide = WideCircuit(circuit)
    assert wide.is_clifford or not is_clifford
    assert total_variation(wide.distribution, simulate(circuit).probabilities) < 1e-9
