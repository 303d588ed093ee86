"""Aer fails to load a circuit whose first measurement ends its last block of control flow."""

# route: qiskit

from qiskit import QuantumCircuit

circuit = QuantumCircuit(1, 1)
with circuit.if_test((0, 0)):
    circuit.measure(0, 0)
