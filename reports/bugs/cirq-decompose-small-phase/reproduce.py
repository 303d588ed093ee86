# Fails on cirq-core 1.8.0; passes once mended.
import cirq
import numpy as np
from cirq.contrib.qasm_import import circuit_from_qasm

q = cirq.LineQubit.range(2)
circuit = cirq.Circuit(cirq.H(q[0]), cirq.rz(1.5e-05).controlled().on(q[0], q[1]))
exported = circuit.to_qasm(precision=10, qubit_order=q)
read_back = circuit_from_qasm(exported)
qubits = [cirq.NamedQubit('q_0'), cirq.NamedQubit('q_1')]
state = cirq.final_state_vector(read_back, qubit_order=qubits, dtype=complex)
expected = circuit.unitary(qubit_order=q)[:, 0]
assert abs(np.vdot(expected, state)) > 0.9999999999982, f"WRONG: the state is {state}"
