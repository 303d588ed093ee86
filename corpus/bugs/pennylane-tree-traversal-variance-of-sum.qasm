// PennyLane 0.45.1's tree traversal gives a wrong variance for a sum.
// tags: bug, pennylane, dynamic, qasm2
// expect: 000 = 1
// route: pennylane
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
reset q[0];
// qdiff: observable Y2 + Y1 + 1
