// Cirq 1.7.0's importer refuses a register with a Greek name.
// tags: bug, cirq, qasm3
// route: cirq+import
// expect: 1 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit[1] θ;
x θ[0];
