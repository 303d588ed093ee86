# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
import qiskit.qasm3 as qasm3
from qiskit.quantum_info import Statevector

circuit = qasm3.loads('''\
OPENQASM 3.0;
include "stdgates.inc";
gate turn(theta, phi) a, b { rx(theta) a; }
qubit[2] q;
turn(1, 0) q[0], q[1];
''')
state = Statevector(circuit)
expected = [0.87758, -0.47943j, 0, 0]
assert abs(state.inner(expected)) > 0.969, f"WRONG: the state is {state}"
