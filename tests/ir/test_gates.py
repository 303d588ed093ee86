import numpy as np
import pytest
from qiskit import qasm2
from qiskit.quantum_info import Operator

from qdiff.ir.matrices import has_disputed_root, unitary
from qdiff_adapters.circuit import Gate, Modifier
from qdiff_adapters.circuit.gates import GATES

PARAMS = (-0.9, 2.3, 4.1, 0.6)
ROOT = (Modifier("pow", 0.5),)


def table_gate(name):
    return Gate(name, tuple(range(GATES[name].num_qubits)), PARAMS[: GATES[name].num_params])


@pytest.mark.parametrize("name", sorted(set(GATES) - {"gphase"}))
def test_each_gate_is_qiskits_phase_and_all(name):
    gate = table_gate(name)
    arguments = f"({','.join(map(str, gate.params))})" if gate.params else ""
    operands = ",".join(f"q[{qubit}]" for qubit in gate.qubits)
    text = f'include "qelib1.inc"; qreg q[{len(gate.qubits)}]; {name}{arguments} {operands};'
    theirs = qasm2.loads(text, custom_instructions=qasm2.LEGACY_CUSTOM_INSTRUCTIONS)
    assert np.allclose(unitary([gate], len(gate.qubits)), Operator(theirs).reverse_qargs().data)


@pytest.mark.parametrize("name", [n for n, kind in GATES.items() if kind.matrix and kind.expansion])
def test_an_expansion_is_its_matrix(name):
    gate, kind = table_gate(name), GATES[name]
    expanded = unitary(kind.expansion(*gate.params), kind.num_qubits)
    assert np.allclose(expanded, kind.matrix(*gate.params))


@pytest.mark.parametrize(("base", "root"), [("z", "s"), ("s", "t"), ("x", "sx")])
def test_roots_are_principal(base, root):
    assert np.allclose(unitary([Gate(base, (0,), (), ROOT)], 1), unitary([Gate(root, (0,))], 1))


def test_a_root_is_disputed_only_near_or_past_the_branch_cut():
    assert has_disputed_root(Gate("z", (0,), (), ROOT))
    assert has_disputed_root(Gate("rx", (0,), (7.0,), ROOT))
    assert not has_disputed_root(Gate("rx", (0,), (1.0,), ROOT))
    assert not has_disputed_root(Gate("z", (0,), (), (Modifier("pow", 3),)))
