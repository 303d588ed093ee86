# Fails on qiskit 2.3.0, qiskit-aer 0.17.2, qiskit-qasm3-import 0.6.0, pennylane 0.45.1, pennylane-lightning 0.45.0, pennylane-qiskit 0.45.0; passes once mended.
import numpy as np
import pennylane as qml
from qiskit import QuantumCircuit
from qiskit.quantum_info import Operator

circuit = QuantumCircuit(2)
circuit.csx(0, 1)
converted = qml.tape.make_qscript(qml.from_qiskit(circuit))()
before = Operator(circuit).data
after = qml.matrix(converted, [0, 1])
other_qubit_order = [0, 2, 1, 3]
overlap = np.vdot(before, after[other_qubit_order].T[other_qubit_order].T) / 4
assert abs(overlap) > 0.81, f"WRONG: the two matrices overlap by {abs(overlap):.2f}, not 1"
