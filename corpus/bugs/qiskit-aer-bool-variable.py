"""Aer crashes on a circuit that has a variable of the type Bool."""

# route: qiskit

from qiskit import QuantumCircuit

circuit = QuantumCircuit(1)
circuit.add_var("flag", False)
