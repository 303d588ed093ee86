// PennyLane 0.45.1's default.clifford gives the variance of a sum as a complex number.
// tags: bug, pennylane, qasm2
// expect: 00 = 1/2, 11 = 1/2
// route: pennylane:default.clifford
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
h q[0];
cx q[0], q[1];
// qdiff: observable Z0 Y1 + Y0 Z1
