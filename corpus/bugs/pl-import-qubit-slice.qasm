// PennyLane 0.45.1's importer crashes on a slice of qubits.
// tags: bug, pennylane, qasm3
// route: pennylane+import
// expect: 011 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit[3] q;
x q[0:1];
