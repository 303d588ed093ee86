"""from_qiskit reverses the qubits of Initialize."""

# route: qiskit+convert,to=pennylane,by=pennylane

from qiskit import QuantumCircuit

circuit = QuantumCircuit(2)
circuit.initialize([0, 1, 0, 0])
