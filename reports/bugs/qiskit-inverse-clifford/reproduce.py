# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
from qiskit import QuantumCircuit
from qiskit.quantum_info import Clifford

forward = QuantumCircuit(1)
circuit = QuantumCircuit(1)
forward.append(Clifford(circuit), [0])
forward.inverse()
