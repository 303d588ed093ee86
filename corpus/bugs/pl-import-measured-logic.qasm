// PennyLane 0.45.1's importer crashes on ! of a measured bit.
// tags: bug, pennylane, dynamic, qasm3
// route: pennylane+import
// expect: 1 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit q;
bit c;
c = measure q;
if (!c) x q;
c = measure q;
