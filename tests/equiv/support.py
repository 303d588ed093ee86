"""This module makes circuits to compare, and checks the witnesses of their differences."""

from dataclasses import replace

import pytest

from qdiff import reference
from qdiff.equiv.pair import gates_of
from qdiff.ir.matrices import state_distance
from qdiff_adapters.circuit import Circuit
from tests.circuits import random_circuit


def unmeasured(seed, width=3, length=8):
    circuit = random_circuit(seed, width, length, modifiers=True)
    return Circuit.of(width, 0, gates_of(circuit))


def from_witness(circuit, witness):
    start = witness.state.preparation(range(len(witness.state.label)))
    return reference.simulate(replace(circuit, body=(*start, *circuit.body)))


def assert_states_differ_on_witness(first, second, answer):
    assert answer.verdict == "not equivalent"
    states = (from_witness(each, answer.witness).state for each in (first, second))
    assert state_distance(*states) == pytest.approx(answer.witness.distance, abs=1e-7)
    assert answer.witness.distance > 1e-9


def call(gate, qubits):
    return f"{gate} {', '.join(f'q[{qubit}]' for qubit in qubits)};"


def marking(value, bits=26, middle="ccx"):
    """Returns gates that flip the last qubit on one value of the first `bits`."""
    up = [call("x", [i]) for i in range(bits) if not value >> i & 1] + [call("ccx", [0, 1, bits])]
    up += [call("ccx", [i, bits + i - 2, bits + i - 1]) for i in range(2, bits - 1)]
    return "".join([*up, call(middle, [bits - 1, 2 * bits - 3, 2 * bits - 2]), *up[::-1]])
