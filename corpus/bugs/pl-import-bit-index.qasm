// PennyLane 0.45.1's importer reads one bit of a register as a character, which is always true.
// tags: bug, pennylane, dynamic, qasm3
// route: pennylane+import
// expect: 0 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit q;
bit[2] c = "00";
if (c[0]) x q;
