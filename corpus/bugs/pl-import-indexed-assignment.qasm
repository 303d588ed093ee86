// PennyLane 0.45.1's importer assigns to the whole variable in place of one element.
// tags: bug, pennylane, dynamic, qasm3
// route: pennylane+import
// expect: 1 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit q;
bit[2] c = "00";
c[1] = 1;
if (c == 2) x q;
