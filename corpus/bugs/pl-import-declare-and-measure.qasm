// PennyLane 0.45.1's importer crashes where a declaration measures a register.
// tags: bug, pennylane, dynamic, qasm3
// route: pennylane+import
// expect: 01 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit[2] q;
x q[0];
bit[2] c = measure q;
x q[0];
