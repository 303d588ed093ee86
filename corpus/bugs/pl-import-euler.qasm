// PennyLane 0.45.1's importer does not know the constant euler.
// tags: bug, pennylane, qasm3
// route: pennylane+import
// expect: 1 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit q;
rx(pi * log(euler)) q;
