# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
import qiskit.qasm3 as qasm3
from qiskit.quantum_info import Statevector

circuit = qasm3.loads('''\
OPENQASM 3.0;
include "stdgates.inc";
qubit[1] q0;
x q0[0:-1:0];
''')
state = Statevector(circuit)
expected = [0, 1]
assert abs(state.inner(expected)) > 0.75, f"WRONG: the state is {state}"
