// PennyLane 0.45.1's metric_tensor crashes if a global phase is all that is trained.
// tags: bug, pennylane, qasm3
// route: pennylane
// expect: 0 = 1
OPENQASM 3.0;
include "stdgates.inc";
input float a;
qubit[1] q;
gphase(a);
// qdiff: observable Z0
// qdiff: gradient at a=1.1
