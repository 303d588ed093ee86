// PennyLane 0.45.1: default.qubit's adjoint gradient is wrong before a fixed gate of several angles.
// tags: bug, pennylane, qasm3
// expect: 0 = 3/4, 1 = 1/4
// route: pennylane
OPENQASM 3.0;
include "stdgates.inc";
input float a;
qubit[1] q;
rx(a) q[0];
u3(0, 0, 0) q[0];
// qdiff: observable Z0
// qdiff: gradient at a=pi/3
