"""qiskit_to_tk crashes on a gate with several targets."""

# route: qiskit+convert,to=pytket,by=pytket

from qiskit import QuantumCircuit
from qiskit.circuit.library import HGate, MCMTGate

circuit = QuantumCircuit(3)
circuit.append(MCMTGate(HGate(), 1, 2), range(3))
