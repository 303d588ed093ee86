// Qiskit 2.6.3's loads_experimental meets an internal error on the built-in gate U.
// tags: bug, qiskit, qasm3
// route: qiskit+import,reader=native
// expect: 1 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit[1] q;
bit[1] c;
U(3.141592653589793, 0.0, 0.0) q[0];
c = measure q;
