// PennyLane 0.45.1's default.clifford gives a wrong density matrix for an imaginary amplitude.
// tags: bug, pennylane, qasm2
// expect: 0 = 1/2, 1 = 1/2
// route: pennylane:default.clifford
OPENQASM 2.0;
include "qelib1.inc";
qreg q[1];
h q[0];
s q[0];
// qdiff: observable Z0
