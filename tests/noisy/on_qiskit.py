"""Qiskit circuits that hold channels, as users write them."""

import numpy as np
from qiskit import QuantumCircuit
from qiskit.circuit.library import CXGate, SGate
from qiskit.quantum_info import Kraus
from qiskit_aer import noise

DECAY = [np.diag([1, 0.8j]), np.array([[0, 0.6], [0, 0]])]


def _around(*errors):
    circuit = QuantumCircuit(3)
    circuit.ry(0.9, 0)
    circuit.rx(2.1, 1)
    circuit.cx(0, 2)
    for error, *qubits in errors:
        circuit.append(error, qubits)
    circuit.rx(0.7, 0)
    circuit.ry(1.1, 1)
    circuit.h(2)
    return circuit


def errors():
    turns = noise.QuantumError([([(SGate(), [0]), (CXGate(), [0, 1])], 0.3), (CXGate(), 0.7)])
    return _around(
        (noise.depolarizing_error(0.2, 2), 2, 0),
        (noise.amplitude_damping_error(0.3), 1),
        (noise.pauli_error([("XZ", 0.2), ("II", 0.8)]), 1, 2),
        (noise.thermal_relaxation_error(1.0, 0.7, 0.3, 0.2), 0),
        (noise.thermal_relaxation_error(1.0, 1.6, 0.3), 1),
        (turns, 1, 0),
    )


def kraus():
    inner = QuantumCircuit(2)
    inner.append(Kraus([np.kron(each, SGate().to_matrix()) for each in DECAY]), [0, 1])
    inner.cx(0, 1)
    return _around((Kraus(DECAY), 0), (inner.to_instruction(), 2, 1))


def between_inverses():
    """A pass that looks through the channel would cancel the gates."""
    circuit = QuantumCircuit(2)
    circuit.h(0)
    circuit.append(Kraus(DECAY), [0])
    circuit.h(0)
    circuit.cx(0, 1)
    return circuit


def conditional():
    circuit = QuantumCircuit(2, 2)
    circuit.h([0, 1])
    circuit.measure(0, 0)
    with circuit.if_test((0, 1)):
        circuit.append(noise.amplitude_damping_error(0.6), [1])
    circuit.measure(1, 1)
    return circuit


def clifford():
    circuit = QuantumCircuit(2)
    circuit.h(0)
    circuit.append(noise.pauli_error([("XZ", 0.2), ("II", 0.8)]), [0, 1])
    circuit.cx(0, 1)
    circuit.h(0)
    return circuit
