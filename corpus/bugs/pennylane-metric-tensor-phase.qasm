// PennyLane 0.45.1's metric_tensor is negative for a phase shift before a rotation.
// tags: bug, pennylane, qasm3
// expect: 0 = 1
// route: pennylane
OPENQASM 3.0;
include "stdgates.inc";
input float a;
qubit[1] q;
p(a) q[0];
rz(a) q[0];
// qdiff: observable Z0
// qdiff: gradient at a=0.6
