// PennyLane 0.45.1's second derivatives by parameter shifts are 0 for several returned values.
// tags: bug, pennylane, qasm3
// expect: 00 = 0.485400238849, 01 = 0.514599761151
// route: pennylane
OPENQASM 3.0;
include "stdgates.inc";
input float a;
input float b;
qubit[2] q;
rx(a) q[0];
rx(b) q[0];
// qdiff: observable Z0
// qdiff: observable Z1
// qdiff: gradient at a=0.5 b=1.1
