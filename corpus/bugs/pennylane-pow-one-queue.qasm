// PennyLane 0.45.1 queues no decomposition for the power 1 of S.
// tags: bug, pennylane, qasm3
// expect: 0 = 1
// route: pennylane+modifiers
OPENQASM 3.0;
include "stdgates.inc";
qubit[1] q;
pow(1) @ s q[0];
