# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0, pytket 2.18.5, pytket-qiskit 0.79.0; passes once mended.
from pytket.extensions.qiskit import qiskit_to_tk
from qiskit import QuantumCircuit
from qiskit.quantum_info import Clifford

circuit = QuantumCircuit(1)
circuit.append(Clifford(QuantumCircuit(1)), [0])
qiskit_to_tk(circuit)
