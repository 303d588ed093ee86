// PennyLane 0.45.1's Hadamard-test gradient is wrong for the last angle of a controlled U3.
// tags: bug, pennylane, qasm3
// expect: 00 = 1/2, 01 = 1/2
// route: pennylane
OPENQASM 3.0;
include "stdgates.inc";
input float a;
qubit[2] q;
rx(pi/2) q[0];
cu(0, pi/4, a + 5.197787143782138, 0) q[0], q[1];
h q[0];
// qdiff: observable Z0
// qdiff: gradient at a=0.3
