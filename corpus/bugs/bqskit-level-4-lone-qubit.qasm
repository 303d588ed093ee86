// BQSKit 1.2.1: compile raises ValueError at level 4 on some gates that no other qubit joins.
// tags: bug, qiskit, qasm2
// route: qiskit+bqskit,level=4
// expect: 00 = 1/2, 01 = 1/2
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
h q[0];
rx(pi) q[0];
