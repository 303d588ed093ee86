// PennyLane 0.45.1: decompose takes another root of a gate than the gate's own matrix is.
// tags: bug, pennylane, qasm3
// route: pennylane+modifiers+decompose
// expect: 0 = 0.708073418274, 1 = 0.291926581726
OPENQASM 3.0;
include "stdgates.inc";
qubit[1] q;
h q[0];
pow(0.5) @ p(4) q[0];
h q[0];
