# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0, pytket 2.18.5, pytket-qiskit 0.79.0; passes once mended.
import numpy as np
from pytket.extensions.qiskit import qiskit_to_tk
from qiskit import QuantumCircuit
from qiskit.circuit.library import PauliEvolutionGate
from qiskit.quantum_info import Operator, SparsePauliOp

circuit = QuantumCircuit(2)
circuit.append(PauliEvolutionGate(SparsePauliOp("IX"), 0.5), [0, 1])
converted = qiskit_to_tk(circuit)
before = Operator(circuit).data
after = converted.get_unitary()
other_qubit_order = [0, 2, 1, 3]
overlap = np.vdot(before, after[other_qubit_order].T[other_qubit_order].T) / 4
assert abs(overlap) > 0.925, f"WRONG: the two matrices overlap by {abs(overlap):.3f}, not 1"
