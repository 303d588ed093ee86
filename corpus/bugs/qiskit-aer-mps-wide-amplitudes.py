"""Aer's matrix product state saves wrong amplitudes on more than 64 qubits."""

# route: qiskit

from qiskit import QuantumCircuit

circuit = QuantumCircuit(65)
circuit.h([0, 1, 2, 3, *range(5, 13)])
circuit.x([4, *range(13, 19), *range(22, 63)])
circuit.s([63, 64])
circuit.ccx(19, 20, 21)
