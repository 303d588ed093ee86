// Qiskit 2.6.3's loads_experimental panics on a barrier without operands.
// tags: bug, qiskit, qasm3
// route: qiskit+import,reader=native
// expect: 1 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit[1] q;
bit[1] c;
x q[0];
barrier;
c = measure q;
