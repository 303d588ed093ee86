// PennyLane 0.45.1's importer takes a user's gate X for the library's x.
// tags: bug, pennylane, qasm3
// route: pennylane+import
// expect: 0 = 1/2, 1 = 1/2
OPENQASM 3.0;
include "stdgates.inc";
gate X a { h a; }
qubit q;
X q;
