"""from_qiskit takes the label of Initialize for its amplitudes."""

# route: qiskit+convert,to=pennylane,by=pennylane

from qiskit import QuantumCircuit

circuit = QuantumCircuit(2)
circuit.initialize("01")
