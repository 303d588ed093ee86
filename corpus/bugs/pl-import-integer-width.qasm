// PennyLane 0.45.1's importer does not wrap an integer at its width.
// tags: bug, pennylane, qasm3
// route: pennylane+import
// expect: 1 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit q;
uint[2] i = 3;
i += 1;
if (i == 0) x q;
