// Qiskit 2.6.3's qasm2.dumps applies the body of an if to its qubit from before the layout.
// tags: bug, qiskit, dynamic, qasm2
// route: qiskit+transpile,level=1,coupling=line+qasm2
// expect: 001 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
creg c[3];
cx q[0],q[1];
cx q[0],q[2];
if (c == 0) x q[0];
measure q -> c;
