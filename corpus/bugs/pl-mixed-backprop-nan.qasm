// PennyLane 0.45.1: default.mixed's backpropagation gives NaN where an outcome has probability 0.
// tags: bug, pennylane, qasm3
// expect: 0 = 1
// route: pennylane:default.mixed
OPENQASM 3.0;
include "stdgates.inc";
input float a;
qubit[1] q;
rz(a) q[0];
// qdiff: observable Z0
// qdiff: gradient at a=1
