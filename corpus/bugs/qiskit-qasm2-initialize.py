"""qasm2.dumps writes Initialize as a gate with a reset in it."""

# route: qiskit+qasm2

from qiskit import QuantumCircuit
from qiskit.circuit.library import Initialize

circuit = QuantumCircuit(1)
circuit.append(Initialize("1"), range(1))
