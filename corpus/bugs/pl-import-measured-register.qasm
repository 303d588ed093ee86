// PennyLane 0.45.1's importer never finds a measured register equal to a number.
// tags: bug, pennylane, dynamic, qasm3
// route: pennylane+import
// expect: 11 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit[2] q;
bit[2] c;
x q[0];
c = measure q;
if (c == 1) x q[1];
c = measure q;
