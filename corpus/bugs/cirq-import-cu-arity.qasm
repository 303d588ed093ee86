// Cirq 1.7.0's importer wants three angles for cu, which has four.
// tags: bug, cirq, qasm2
// expect: 11 = 1
// route: cirq+import
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
creg c[2];
x q[0];
cu(pi,0,0,0) q[0],q[1];
measure q -> c;
