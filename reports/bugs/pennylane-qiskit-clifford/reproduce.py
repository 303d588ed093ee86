# Fails on qiskit 2.3.0, qiskit-aer 0.17.2, qiskit-qasm3-import 0.6.0, pennylane 0.45.1, pennylane-lightning 0.45.0, pennylane-qiskit 0.45.0; passes once mended.
import pennylane as qml
from qiskit import QuantumCircuit
from qiskit.quantum_info import Clifford

circuit = QuantumCircuit(1)
circuit.append(Clifford(QuantumCircuit(1)), [0])
qml.tape.make_qscript(qml.from_qiskit(circuit))()
