// PennyLane 0.45.1's merge_rotations crashes on a trained angle that follows a fixed one.
// tags: bug, pennylane, qasm3
// expect: 0 = 0.726798060713, 1 = 0.273201939287
// route: pennylane+merge_rotations
OPENQASM 3.0;
include "stdgates.inc";
input float a;
qubit[1] q;
rx(0.5) q[0];
rx(a) q[0];
// qdiff: observable Z0
// qdiff: gradient at a=0.6
