// PennyLane 0.45.1's metric_tensor is wrong for a controlled rotation.
// tags: bug, pennylane, qasm3
// expect: 00 = 1
// route: pennylane
OPENQASM 3.0;
include "stdgates.inc";
input float a;
qubit[2] q;
cry(a) q[0], q[1];
// qdiff: observable Z0
// qdiff: gradient at a=1.2
