// PennyLane 0.45.1's default.clifford leaves the joint entropy out of a mutual information.
// tags: bug, pennylane, qasm2
// expect: 000 = 1/4, 001 = 1/4, 110 = 1/4, 111 = 1/4
// route: pennylane:default.clifford
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
h q[0];
h q[1];
cx q[1], q[2];
// qdiff: observable Z0 Z1
