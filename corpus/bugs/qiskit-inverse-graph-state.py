"""GraphStateGate cannot be inverted."""

# route: qiskit+repeat

from qiskit import QuantumCircuit
from qiskit.circuit.library import GraphStateGate

circuit = QuantumCircuit(2)
circuit.append(GraphStateGate([[0, 1], [1, 0]]), range(2))
