# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
import qiskit.qasm2 as qasm2
import qiskit.qasm3 as qasm3
from qiskit.quantum_info import Statevector

circuit = qasm3.loads('''\
OPENQASM 3.0;
include "stdgates.inc";
gate rzz(theta) a, b { rx(1) a; }
qubit[2] q;
rzz(0) q[0], q[1];
''')
exported = qasm2.dumps(circuit)
state = Statevector(qasm2.loads(exported, custom_instructions=qasm2.LEGACY_CUSTOM_INSTRUCTIONS))
expected = Statevector(circuit)
assert abs(state.inner(expected)) > 0.969, f"WRONG: the state is {state}"
