// PennyLane 0.45.1's importer lets a block's variable overwrite an outer one.
// tags: bug, pennylane, qasm3
// route: pennylane+import
// expect: 01 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit[2] q;
int i = 0;
if (true) { int i = 1; }
x q[i];
