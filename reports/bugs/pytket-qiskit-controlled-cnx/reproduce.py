# Fails on pytket 2.18.5, qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0, pytket-qiskit 0.79.0; passes once mended.
from pytket.circuit import Circuit, OpType, QControlBox
from pytket.extensions.qiskit import tk_to_qiskit

circuit = Circuit(3)
q = circuit.qubits
box = Circuit(2).add_gate(OpType.CnX, [], [0, 1]).get_commands()[0].op
circuit.add_gate(QControlBox(box, 1, [True]), [q[2], q[1], q[0]])
tk_to_qiskit(circuit, replace_implicit_swaps=True)
