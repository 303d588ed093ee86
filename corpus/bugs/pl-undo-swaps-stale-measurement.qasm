// PennyLane 0.45.1's undo_swaps moves a measurement to another wire than its value.
// tags: bug, pennylane, dynamic, qasm2
// route: pennylane+undo_swaps
// expect: 1 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
creg c[1];
x q[0];
measure q[0] -> c[0];
swap q[0], q[1];
