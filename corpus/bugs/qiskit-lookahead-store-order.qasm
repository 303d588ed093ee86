// Qiskit 2.6.3: LookaheadSwap drops a store.
// tags: bug, qiskit, dynamic, qasm3
// route: qiskit+LookaheadSwap
// expect: 00 = 1/2, 11 = 1/2
OPENQASM 3.0;
include "stdgates.inc";
qubit[1] q;
bit[2] c;
h q[0];
c[0] = measure q[0];
c[1] = c[0];
