// PennyLane 0.45.1's importer drops the index of a qubit that is passed to a user's gate.
// tags: bug, pennylane, qasm3
// route: pennylane+import
// expect: 10 = 1
OPENQASM 3.0;
include "stdgates.inc";
gate flip a { x a; }
qubit[2] q;
flip q[1];
