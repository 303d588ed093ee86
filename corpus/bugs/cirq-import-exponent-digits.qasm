// Cirq 1.7.0's importer refuses a number with an exponent and two digits before its point.
// tags: bug, cirq, qasm2
// expect: 1 = 1
// route: cirq+import
OPENQASM 2.0;
include "qelib1.inc";
qreg q[1];
creg c[1];
rx(pi*10.0e-1) q[0];
measure q[0] -> c[0];
