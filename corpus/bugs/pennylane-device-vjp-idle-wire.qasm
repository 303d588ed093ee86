// With device_vjp, PennyLane 0.45.1's adjoint gradient crashes on an observable's idle wire.
// tags: bug, pennylane, qasm3
// expect: 0000 = 0.977668244563, 0001 = 0.022331755437
// route: pennylane
OPENQASM 3.0;
include "stdgates.inc";
input float a;
qubit[4] q;
rx(a) q[0];
cx q[3], q[1];
// qdiff: observable Z2
// qdiff: gradient at a=0.3
