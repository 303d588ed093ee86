// Aer 0.18.4 drops the high bits of a value that its register cannot hold, so the if fires.
// tags: bug, qiskit, dynamic, qasm2
// route: qiskit
// expect: 0 0 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[1];
creg c[1];
creg d[1];
if (c == 2) x q[0];
measure q -> d;
