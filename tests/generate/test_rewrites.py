from random import Random

import numpy as np
import pytest

from qdiff.generate import REWRITES, Variant, rewrites
from qdiff.ir.matrices import unitary
from qdiff_adapters.circuit import Circuit, Gate
from qdiff_adapters.circuit.gates import GATES
from tests.generate.support import applications, assert_equivalent, circuit_of

_NAMES = ("h", "h", "x", "y", "z", "s", "t", "sx", "cx", "cx", "cx", "cz", "swap", "ccx")


def dense_circuit(seed):
    """Few qubits and few kinds of gate, so that every rewrite finds many places."""
    rng = Random(seed)
    names = rng.choices(_NAMES, k=12)
    gates = [Gate(name, tuple(rng.sample(range(3), GATES[name].num_qubits))) for name in names]
    return Circuit.of(3, 0, gates)


@pytest.mark.parametrize("rewrite", REWRITES)
def test_rewrite_keeps_the_unitary_and_its_phase(rewrite):
    for circuit, changed in applications(rewrite, 40, map(dense_circuit, range(300))):
        assert changed != circuit
        assert np.allclose(unitary(changed.body, 3), unitary(circuit.body, 3), rtol=0, atol=1e-12)


@pytest.mark.parametrize("rewrite", REWRITES)
def test_rewrite_keeps_the_outcomes_of_any_kind_of_circuit(rewrite):
    for circuit, changed in applications(rewrite, 12):
        assert changed != circuit
        assert_equivalent(circuit, Variant.of(changed))


def test_cnot_between_hadamards_folds_back_into_cz():
    circuit = circuit_of("qubit[2] q; cz q[1], q[0];")
    assert rewrites.cnot_to_cz(rewrites.cz_to_cnot(circuit, Random(0)), Random(0)) == circuit


def test_gate_is_rewritten_inside_a_branch():
    text = "qubit q; bit c; h q; c = measure q; if (c) {{ h q; }} else {{ {} }}"
    changed = rewrites.z_to_ss(circuit_of(text.format("z q;")), Random(0))
    assert changed == circuit_of(text.format("s q; s q;"))


@pytest.mark.parametrize(
    ("rewrite", "statements"),
    [
        (rewrites.x_to_hssh, "ctrl @ x q[0], q[1];"),
        (rewrites.remove_pair, "x q[0]; c = measure q[0]; x q[0];"),
        (rewrites.remove_pair, "cx q[0], q[1]; cx q[1], q[0];"),
        (rewrites.remove_pair, "cx q[0], q[1]; h q[1]; cx q[0], q[1];"),
        (rewrites.commute_through_cnot, "h q[0]; cx q[0], q[1]; s q[1];"),
        (rewrites.commute_through_cnot, "x q[0]; reset q[0]; cx q[0], q[1];"),
    ],
)
def test_rewrite_leaves_a_near_miss_alone(rewrite, statements):
    assert rewrite(circuit_of(f"qubit[2] q; bit c; {statements}"), Random(0)) is None
