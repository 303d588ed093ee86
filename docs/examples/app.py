"""Circuits in each SDK's own form. Each function imports its SDK, so a worker loads no other."""

import numpy as np


def ansatz():
    from qiskit.circuit.library import efficient_su2

    return efficient_su2(5, reps=3)


def qaoa():
    from qiskit import QuantumCircuit
    from qiskit.circuit.library import PauliEvolutionGate
    from qiskit.quantum_info import SparsePauliOp

    cost = SparsePauliOp(["ZZII", "IZZI", "IIZZ", "ZIIZ"])
    mixer = SparsePauliOp(["XIII", "IXII", "IIXI", "IIIX"])
    circuit = QuantumCircuit(4)
    circuit.h(range(4))
    for gamma, beta in [(0.4, 0.7), (0.9, 0.2)]:
        circuit.append(PauliEvolutionGate(cost, gamma), range(4))
        circuit.append(PauliEvolutionGate(mixer, beta), range(4))
    circuit.measure_all()
    return circuit


def evolution():
    from qiskit import QuantumCircuit
    from qiskit.circuit.library import PauliEvolutionGate
    from qiskit.quantum_info import SparsePauliOp

    circuit = QuantumCircuit(2)
    circuit.append(PauliEvolutionGate(SparsePauliOp(["XX", "ZI"]), 1.0), [0, 1])
    return circuit


def preparation():
    from qiskit import QuantumCircuit
    from qiskit.circuit.library import StatePreparation

    circuit = QuantumCircuit(3)
    circuit.append(StatePreparation(np.arange(8) * 1j ** np.arange(8), normalize=True), [2, 0, 1])
    circuit.h(0)
    return circuit


def fsim():
    import cirq

    a, b, c = cirq.GridQubit.rect(1, 3)
    turn = cirq.PhasedXZGate(x_exponent=0.3, z_exponent=0.2, axis_phase_exponent=0.7)
    pairs = cirq.FSimGate(0.4, 0.9)(a, b), cirq.FSimGate(1.4, 0.2)(c, b)
    return cirq.Circuit(turn.on_each(a, b, c), pairs, cirq.measure(a, b, c, key="m"))


def classifier():
    import pennylane as qml

    weights = np.random.default_rng(1).uniform(size=(2, 3, 3))

    @qml.qnode(qml.device("default.qubit"))
    def node(x=(0.1, 0.2, 0.3)):
        qml.AngleEmbedding(x, range(3))
        qml.StronglyEntanglingLayers(weights, range(3))
        return qml.expval(qml.Z(0))

    return node


def defgate():
    from pyquil import Program

    return Program("DEFGATE G:\n\t0.6, 0.8\n\t0.8, -0.6\n\nG 0\nCNOT 0 3")
