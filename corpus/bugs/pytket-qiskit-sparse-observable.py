"""qiskit_to_tk crashes on the evolution of a SparseObservable."""

# route: qiskit+convert,to=pytket,by=pytket

from qiskit import QuantumCircuit
from qiskit.circuit.library import PauliEvolutionGate
from qiskit.quantum_info import SparseObservable

circuit = QuantumCircuit(1)
circuit.append(PauliEvolutionGate(SparseObservable("X"), 0.5), [0])
