// Cirq 1.7.0's importer reads a/-b*c as a/-(b*c).
// tags: bug, cirq, qasm2
// expect: 1 = 1
// route: cirq+import
OPENQASM 2.0;
include "qelib1.inc";
qreg q[1];
creg c[1];
ry(pi/-2*2) q[0];
measure q[0] -> c[0];
