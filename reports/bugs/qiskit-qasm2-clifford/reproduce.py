# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
import qiskit.qasm2 as qasm2
from qiskit import QuantumCircuit
from qiskit.quantum_info import Clifford

circuit = QuantumCircuit(1)
circuit.append(Clifford(QuantumCircuit(1)), [0])
qasm2.dumps(circuit)
