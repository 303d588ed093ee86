"""The definition of MCXVChain with dirty ancillas is narrower than the gate."""

# route: qiskit+Decompose

from qiskit import QuantumCircuit
from qiskit.circuit.library import MCXVChain

circuit = QuantumCircuit(5)
circuit.append(MCXVChain(3, dirty_ancillas=True), range(5))
