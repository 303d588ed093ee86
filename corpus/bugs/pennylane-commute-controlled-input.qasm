// PennyLane 0.45.1's commute_controlled reorders the tape that it is given.
// tags: bug, pennylane, qasm2
// route: pennylane+commute_controlled
// expect: 00 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
s q[0];
cx q[0], q[1];
