// PennyLane 0.45.1's parameter-shift gradient of the variance of a sum is wrong.
// tags: bug, pennylane, qasm3
// expect: 0 = 0.912667807455, 1 = 0.087332192545
// route: pennylane
OPENQASM 3.0;
include "stdgates.inc";
input float a;
qubit[1] q;
rx(a) q[0];
// qdiff: observable 1 + Z0
// qdiff: gradient at a=0.6
