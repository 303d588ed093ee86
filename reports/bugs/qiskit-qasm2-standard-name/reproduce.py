# qiskit, export (qasm2): the probabilities are off by 0.23
# Seen with qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0. Exits with 1 while the
# fault is there, and 0 once it is mended.

import qiskit.qasm2 as qasm2
import qiskit.qasm3 as qasm3
from qiskit import ClassicalRegister

source = '''\
OPENQASM 3.0;
include "stdgates.inc";
gate rzz(theta) a, b { rx(1) a; }
qubit[2] q;
rzz(0) q[0], q[1];
'''
circuit = qasm3.loads(source)
circuit.add_register(ClassicalRegister(2, 'final'))
circuit.measure(0, 0)
circuit.measure(1, 1)
exported = qasm2.dumps(circuit)

print(exported)
# By the OpenQASM specification, this program does not do what the circuit does.
wrong = ['OPENQASM 2.0;',
 'include "qelib1.inc";',
 'qreg q[2];',
 'creg final[2];',
 'rzz(0) q[0],q[1];',
 'measure q[0] -> final[0];',
 'measure q[1] -> final[1];']
if wrong == [line for line in exported.splitlines() if line and line[:2] != "//"]:
    raise SystemExit("WRONG: the export means something else")
