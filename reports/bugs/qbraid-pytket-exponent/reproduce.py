# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0, pytket 2.18.5, qbraid 0.13.1, pyqasm 1.4.0; passes once mended.
import numpy as np
from qbraid import transpile
from qiskit import QuantumCircuit
from qiskit.quantum_info import Operator

circuit = QuantumCircuit(1)
circuit.rx(1e-07, 0)
overlap = np.vdot(Operator(circuit).data, transpile(circuit, 'pytket').get_unitary()) / 2
assert abs(overlap) > 0.77, f"WRONG: the two matrices overlap by {abs(overlap):.2f}, not 1"
