// PennyLane 0.45.1's default.clifford gives a possible outcome the probability 0.
// tags: bug, pennylane, qasm2
// expect: 01 = 1/2, 11 = 1/2
// route: pennylane:default.clifford
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
x q[0];
h q[1];
// qdiff: observable Z0 Z1
