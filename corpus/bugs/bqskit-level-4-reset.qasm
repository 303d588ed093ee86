// BQSKit 1.2.1: compile raises KeyError on a reset at level 4.
// tags: bug, qiskit, qasm2, dynamic
// route: qiskit+bqskit,level=4
// expect: 00 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
reset q[0];
