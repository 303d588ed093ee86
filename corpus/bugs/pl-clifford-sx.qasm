// PennyLane 0.45.1's default.clifford hands Stim a gate named SX, which Stim does not have.
// tags: bug, pennylane, qasm3
// expect: 0 = 1/2, 1 = 1/2
// route: pennylane:default.clifford
OPENQASM 3.0;
include "stdgates.inc";
qubit[1] q;
sx q[0];
