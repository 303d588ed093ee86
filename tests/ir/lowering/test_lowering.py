import random

import numpy as np
import pytest

from qdiff.ir.distribution import side_by_side
from qdiff.ir.lowering import TooManyGates, lower
from qdiff.ir.matrices import state_distance, unitary
from qdiff.reference import simulate
from qdiff_adapters.circuit import CTRL, Circuit, Gate, Modifier, Reset
from qdiff_adapters.circuit.gates import GATES, PRIMITIVES
from qdiff_adapters.protocol import Accepts
from tests.circuits import random_circuit
from tests.ir.lowering.support import LEAST, assert_accepted


def random_accepts(seed):
    rng = random.Random(seed)
    gates = LEAST.gates | set(rng.sample(sorted(GATES), rng.randrange(len(GATES))))
    modifiers = rng.sample(["ctrl", "negctrl", "inv", "pow", "root"], rng.randrange(6))
    return Accepts(gates, frozenset(modifiers), *(rng.random() < 0.5 for _ in range(5)))


@pytest.mark.parametrize("dynamic", [False, "loops"])
def test_lowering_keeps_the_meaning_and_uses_only_what_is_accepted(dynamic):
    for seed in range(120):
        circuit = random_circuit(seed, 4 - bool(dynamic), 8, not dynamic or seed % 4 == 0, dynamic)
        accepts = random_accepts(seed) if seed % 5 else LEAST
        lowered = lower(circuit, accepts).circuit
        assert_accepted(lowered.body, accepts)
        before, after = simulate(circuit), simulate(lowered)
        first, second = side_by_side(before.probabilities, after.probabilities)
        assert np.abs(first - second).max() < 1e-10, seed
        assert dynamic or state_distance(before.state, after.state) < 1e-10, seed


@pytest.mark.parametrize("controls", range(1, 8))
def test_many_controls_need_no_ancilla(controls):
    gate = Gate("u", tuple(range(controls + 1)), (0.3, 1.1, -2.0), (CTRL,) * controls)
    lowered = lower(Circuit.of(controls + 1, 0, [gate]), LEAST._replace(gates=PRIMITIVES | {"ccx"}))
    assert np.allclose(unitary(lowered.circuit.body, controls + 1), unitary([gate], controls + 1))


def test_what_was_lowered_is_listed():
    body = [
        Gate("h", (0,)),
        Gate("cu3", (0, 1), (1, 2, 3)),
        Gate("x", (0, 1), (), (CTRL,)),
        Reset(0),
    ]
    assert lower(Circuit.of(2, 0, body), LEAST).features == ("ctrl @", "cu3", "reset")


def test_a_power_too_long_to_spell_out_is_refused():
    gate = Gate("rc3x", (0, 1, 2, 3), (), (Modifier("pow", 10**9),))
    with pytest.raises(TooManyGates):
        lower(Circuit.of(4, 0, [gate]), LEAST)
