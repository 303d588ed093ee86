# Fails on pytket 2.18.5; passes once mended.
import numpy as np
from pytket.qasm import circuit_from_qasm_str

circuit = circuit_from_qasm_str('''\
OPENQASM 2.0;
include "qelib1.inc";
qreg q0[2];
qreg q1[1];
x q0;
cx q0, q1[0];
''')
state = circuit.get_statevector()
expected = [0, 0, 0, 0, 0, 0, 1, 0]
assert abs(np.vdot(expected, state)) > 0.75, f"WRONG: the state is {state}"
