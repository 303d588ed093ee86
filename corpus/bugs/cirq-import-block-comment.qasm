// Cirq 1.7.0's importer takes a block comment for a syntax error.
// tags: bug, cirq, qasm3
// expect: 1 = 1
// route: cirq+import
OPENQASM 3.0;
include "stdgates.inc";
qubit[1] q;
bit[1] c;
/* a flip */
x q[0];
c[0] = measure q[0];
