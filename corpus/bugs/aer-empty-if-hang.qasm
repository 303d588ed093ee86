// Aer 0.15.1 never returns from a taken if with an empty body.
// tags: bug, qiskit, dynamic, qasm3
// route: qiskit
// expect: 11 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit[2] q;
bit[2] c;
x q[1];
c[0] = measure q[0];
x q[0];
if (!c[0]) { }
c = measure q;
