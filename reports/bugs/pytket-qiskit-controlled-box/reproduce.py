# Fails on pytket 2.18.5, qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0, pytket-qiskit 0.79.0; passes once mended.
from pytket.circuit import CircBox, Circuit, QControlBox
from pytket.extensions.qiskit import tk_to_qiskit

circuit = Circuit(2)
q = circuit.qubits
circuit.add_gate(QControlBox(CircBox(Circuit(1)), 1, [True]), [q[0], q[1]])
tk_to_qiskit(circuit, replace_implicit_swaps=True)
