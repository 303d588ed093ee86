"""Run by test_pennylane.py."""

import numpy as np
import pytest

from qdiff.reference import simulate
from qdiff_adapters.pennylane import ADAPTER
from qdiff_adapters.pennylane.sdk import pennylane as qml
from tests.lifting.meanings import assert_close, received

pytestmark = pytest.mark.filterwarnings("ignore")

Tape = qml.tape.QuantumScript
TABLE = [[0, 1], [1, 1], [1, 0]]


def below(limit, wires):
    """Every number below the limit, each with an amplitude of its own."""
    state = np.zeros(1 << len(wires), complex)
    state[:limit] = np.arange(1, limit + 1) * np.exp(1j * np.arange(limit))
    return qml.StatePrep(state / np.linalg.norm(state), wires)


def anything(*wires):
    return below(1 << len(wires), wires)


def lifted_as_pennylane_runs(operations):
    lifted = ADAPTER.lifter.lift(Tape(operations))
    device = qml.device("default.qubit", wires=lifted.circuit.num_qubits)
    (expected,) = qml.execute([Tape(operations, [qml.state()])], device)
    assert_close(simulate(received(lifted)).state, expected, 1e-10)
    return lifted


def in_fourier_basis(op, wires):
    return [qml.QFT(wires), op, qml.adjoint(qml.QFT(wires))]


ADD = qml.Adder(2, [0, 1], 3, [2, 3])
READ = qml.QROM(TABLE, [0, 1], [2, 3], [4, 5])
WITHIN_BOUNDS = {
    "Adder": [anything(0, 1, 2), qml.Adder(-3, [2, 0, 1])],
    "Adder with a modulus": [below(5, [0, 1, 2]), qml.Adder(8, [0, 1, 2], 5, [3, 4])],
    "PhaseAdder": [anything(0, 1, 2), qml.PhaseAdder(3, [0, 1, 2])],
    "PhaseAdder with a modulus": [
        below(3, [0, 1, 2]),
        *in_fourier_basis(qml.PhaseAdder(2, [0, 1, 2], 3, [3]), [0, 1, 2]),
        qml.Adder(1, [0, 1, 2], 3, [3, 4]),
    ],
    "SemiAdder": [anything(0, 1, 2, 3, 4), qml.SemiAdder([0, 1], [2, 3, 4], [5, 6])],
    "OutAdder": [anything(0, 1, 2), below(3, [3, 4]), qml.OutAdder([0, 1], [2], [3, 4], 3, [5, 6])],
    "OutMultiplier": [anything(*range(7)), qml.OutMultiplier([0, 1], [2, 3], [4, 5, 6])],
    "OutPoly": [
        anything(0, 1, 2),
        qml.OutPoly(lambda x, y: x * x - 3 * x * y + 1, [[0, 1], [2]], [3, 4, 5], 7, [6, 7]),
    ],
    "Multiplier": [anything(0, 1, 2), qml.Multiplier(3, [0, 1, 2], 8, [3, 4, 5])],
    "ModExp": [anything(0, 1), below(3, [2, 3]), qml.ModExp([0, 1], [2, 3], 2, 3, range(4, 8))],
    "QROM": [anything(0, 1, 2, 3), qml.QROM(TABLE, [0, 1], [2, 3], None)],
    "QROM and its inverse": [anything(0, 1), READ, qml.T(2), qml.adjoint(READ), READ],
    "TemporaryAND": [anything(0, 1), qml.TemporaryAND([0, 1, 2], (0, 1))],
    "IntegerComparator": [
        anything(0, 1, 2, 3),
        *(qml.IntegerComparator(n, geq=n % 3 > 0, wires=range(4)) for n in (0, 3, 5, 8, 10)),
    ],
    "modifiers": [qml.H(4), qml.ctrl(ADD, 4), qml.adjoint(ADD), qml.pow(ADD, 2)],
    "entangled zeros": [qml.H(0), qml.CNOT([0, 1]), qml.X(1), qml.SWAP([0, 1]), ADD],
}
PAST_BOUNDS = {
    "a value past the modulus": [anything(0, 1), ADD],
    "a work wire at 1": [qml.X(3), ADD],
    "a work wire that was turned": [qml.RY(0.3, 2), ADD],
    "a sum that has grown": [qml.X(0), qml.Adder(1, [0, 1]), ADD],
    "under a control": [qml.H(4), qml.X(0), qml.CNOT([4, 1]), qml.ctrl(ADD, 4)],
    "an inverse": [anything(0, 1), qml.adjoint(ADD)],
    "inside a product": [qml.prod(ADD, qml.X(0), qml.X(1))],
    "a filled target": [anything(0, 1, 2), READ],
    "an inverse with nothing to undo": [anything(0, 1), qml.adjoint(READ)],
    "carries": [anything(0, 1, 2, 3, 4), qml.SemiAdder([0, 1], [2, 3], [4])],
    "no transform": [qml.PhaseAdder(2, [0, 1, 2], 3, [3])],
    "a gate after the transform": [
        qml.QFT([0, 1, 2]),
        qml.Z(2),
        qml.PhaseAdder(2, [0, 1, 2], 3, [3]),
    ],
    "ModExp": [anything(0, 1, 2), qml.ModExp([0], [1, 2], 2, 3, range(3, 7))],
}


@pytest.mark.parametrize("name", WITHIN_BOUNDS)
def test_within_its_bounds_a_template_is_its_formula(name):
    assert lifted_as_pennylane_runs(WITHIN_BOUNDS[name]).trusted == []


@pytest.mark.parametrize("name", PAST_BOUNDS)
def test_past_its_bounds_a_template_is_its_decomposition(name):
    assert lifted_as_pennylane_runs(PAST_BOUNDS[name]).trusted


@pytest.mark.parametrize(("reset", "is_trusted"), [(True, False), (False, True)])
def test_only_a_reset_makes_a_work_wire_zero_again(reset, is_trusted):
    def circuit():
        qml.H(2)
        qml.measure(2, reset=reset)
        qml.apply(ADD)

    assert bool(ADAPTER.lifter.lift(qml.tape.make_qscript(circuit)()).trusted) == is_trusted


def test_a_condition_may_fail():
    def circuit():
        qml.X(2)
        qml.cond(qml.measure(4), qml.X)(2)
        qml.apply(ADD)

    assert "Adder" in ADAPTER.lifter.lift(qml.tape.make_qscript(circuit)()).trusted
