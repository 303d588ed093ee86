// Without a tableau, PennyLane 0.45.1's default.clifford gives an array for a projector's value.
// tags: bug, pennylane, qasm2
// expect: 0 = 1/2, 1 = 1/2
// route: pennylane:default.clifford,tableau=false
OPENQASM 2.0;
include "qelib1.inc";
qreg q[1];
h q[0];
// qdiff: observable 0.5 + 0.5 Z0
