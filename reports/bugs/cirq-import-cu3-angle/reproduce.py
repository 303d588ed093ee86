# Fails on cirq-core 1.8.0; passes once mended.
import cirq
import numpy as np
from cirq.contrib.qasm_import import circuit_from_qasm

circuit = circuit_from_qasm('''\
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
h q[0];
cu3(-pi/2, 0, 0) q[0], q[1];
''')
q = [cirq.NamedQubit('q_0'), cirq.NamedQubit('q_1')]
state = cirq.final_state_vector(circuit, qubit_order=q, dtype=complex)
expected = [0.7071, 0, 0.5, -0.5]
assert abs(np.vdot(expected, state)) > 0.75, f"WRONG: the state is {state}"
