// PennyLane 0.45.1's tree traversal gives a variance as a complex number.
// tags: bug, pennylane, dynamic, qasm2
// expect: 00 = 1
// route: pennylane
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
reset q[0];
// qdiff: observable Z1
