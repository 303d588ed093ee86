// PennyLane 0.45.1's importer takes a register for one more wire, and does not broadcast.
// tags: bug, pennylane, qasm3
// route: pennylane+import
// expect: 11 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit[2] q;
x q;
