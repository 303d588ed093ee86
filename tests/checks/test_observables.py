"""The reference's values and gradients are held to dense matrices and differences."""

from dataclasses import replace
from functools import reduce
from random import Random

import numpy as np
import pytest

from qdiff import qasm
from qdiff.checks.observables import Observed
from qdiff.generate.observables import with_observables
from qdiff.ir import gradient_inputs
from qdiff.ir.matrices import unitary
from qdiff.ir.observables import parse
from qdiff_adapters.circuit import CTRL, INV, NEGCTRL, Circuit, Gate, Modifier
from qdiff_adapters.circuit.gates import GATES
from qdiff_adapters.observables import PAULIS


def random_circuit(rng):
    gates = []
    for _ in range(12):
        name = rng.choice([name for name, kind in GATES.items() if kind.num_qubits <= 2])
        modifiers = tuple(rng.sample([CTRL, NEGCTRL, INV], rng.randrange(3)))
        width = GATES[name].num_qubits + sum(each.is_control for each in modifiers)
        params = tuple(rng.uniform(-3, 3) for _ in range(GATES[name].num_params))
        gates.append(Gate(name, tuple(rng.sample(range(4), width)), params, modifiers))
    return with_observables(Circuit.of(4, 0, gates), rng)


def dense_values(circuit):
    state = unitary(gradient_inputs.plain(circuit).body, circuit.num_qubits)[:, 0]

    def string(factors):
        return reduce(np.kron, (PAULIS[dict(factors).get(q, "I")] for q in range(4)))

    matrices = [sum(w * string(factors) for w, factors in each) for each in circuit.observables]
    return np.array([np.vdot(state, each @ state).real for each in matrices])


@pytest.mark.parametrize("seed", range(25))
def test_values_and_gradients_through_the_written_text(seed):
    circuit = random_circuit(Random(seed))
    ours, text = Observed(circuit), qasm.write(circuit)
    assert ours.values == pytest.approx(dense_values(circuit), abs=1e-12)
    for name, at in ours.point.items():
        low, high = (qasm.read_text(text, params={name: at + h}).circuit for h in (-1e-6, 1e-6))
        slopes = (dense_values(high) - dense_values(low)) / 2e-6
        assert ours.gradients([name])[:, 0] == pytest.approx(slopes, abs=1e-7)


def test_a_whole_power_multiplies_the_slope_and_a_root_is_refused():
    circuit = with_observables(Circuit.of(1, 0, [Gate("ry", (0,), (0.3,))]), Random(0))

    def raised(exponent):
        body = (replace(circuit.body[0], modifiers=(Modifier("pow", exponent),)),)
        return gradient_inputs.exposed(replace(circuit, body=body, observables=(parse("Z0"),)))

    assert Observed(raised(3)).gradients(["a"]) == pytest.approx(-3 * np.sin(0.9))
    with pytest.raises(gradient_inputs.NotDifferentiable):
        raised(0.5)
