"""qiskit_to_tk halves the time of an evolution, and reverses its qubits."""

# route: qiskit+convert,to=pytket,by=pytket

from qiskit import QuantumCircuit
from qiskit.circuit.library import PauliEvolutionGate
from qiskit.quantum_info import SparsePauliOp

circuit = QuantumCircuit(2)
circuit.append(PauliEvolutionGate(SparsePauliOp("IX"), 0.5), [0, 1])
