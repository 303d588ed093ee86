# Fails on cirq-core 1.8.0; passes once mended.
import cirq
import numpy as np
from cirq.contrib.qasm_import import circuit_from_qasm

circuit = circuit_from_qasm('''\
OPENQASM 2.0;
include "qelib1.inc";
qreg q0[1];
ry(pi/-2*2) q0[0];
''')
state = cirq.final_state_vector(circuit, qubit_order=[cirq.NamedQubit('q0_0')], dtype=complex)
expected = [0, -1]
assert abs(np.vdot(expected, state)) > 0.85, f"WRONG: the state is {state}"
