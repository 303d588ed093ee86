// PennyLane 0.45.1's default.clifford misplaces the wires of its state if one is idle.
// tags: bug, pennylane, qasm2
// expect: 000 = 1/2, 100 = 1/2
// route: pennylane:default.clifford
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
h q[2];
