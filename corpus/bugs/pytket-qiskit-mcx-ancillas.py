"""qiskit_to_tk takes the last work qubit of MCXVChain for its target."""

# route: qiskit+convert,to=pytket,by=pytket

from qiskit import QuantumCircuit
from qiskit.circuit.library import MCXVChain

circuit = QuantumCircuit(5)
circuit.x([0, 1, 2])
circuit.append(MCXVChain(3), range(5))
