// PennyLane 0.45.1's importer cannot apply a gate through an alias.
// tags: bug, pennylane, qasm3
// route: pennylane+import
// expect: 10 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit[2] q;
let r = q;
x r[1];
