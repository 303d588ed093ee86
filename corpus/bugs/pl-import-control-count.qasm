// PennyLane 0.45.1's importer reads ctrl(2) as one control, and crashes.
// tags: bug, pennylane, modifier, qasm3
// route: pennylane+import
// expect: 111 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit[3] q;
x q[0];
x q[1];
ctrl(2) @ x q[0], q[1], q[2];
