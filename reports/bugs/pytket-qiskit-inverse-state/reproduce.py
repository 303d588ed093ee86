# Fails on pytket 2.18.5, qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0, pytket-qiskit 0.79.0; passes once mended.
import numpy as np
from pytket.circuit import Circuit, StatePreparationBox
from pytket.extensions.qiskit import tk_to_qiskit
from qiskit.quantum_info import Operator

circuit = Circuit(1)
q = circuit.qubits
box = StatePreparationBox(np.array([0.6, 0.8]))
circuit.add_gate(box, [q[0]])
circuit.add_gate(box.dagger, [q[0]])
converted = tk_to_qiskit(circuit, replace_implicit_swaps=True)
overlap = np.vdot(circuit.get_unitary(), Operator(converted).data) / 2
assert abs(overlap) > 0.64, f"WRONG: the two matrices overlap by {abs(overlap):.2f}, not 1"
