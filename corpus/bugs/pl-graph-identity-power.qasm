// PennyLane 0.45.1's graph decomposition crashes on the power 0 of the identity.
// tags: bug, pennylane, modifier, qasm3
// route: pennylane+modifiers+decompose,graph=true
// expect: 0 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit[1] q;
pow(0) @ id q[0];
