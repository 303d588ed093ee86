// PennyLane 0.45.1's merge_rotations empties the tape that it is given.
// tags: bug, pennylane, qasm2
// route: pennylane+merge_rotations
// expect: 1 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[1];
x q[0];
