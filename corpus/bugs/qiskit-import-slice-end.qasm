// qiskit-qasm3-import 0.6.0 takes a slice that runs down to 0 for an empty one.
// tags: bug, qiskit, qasm3
// route: qiskit+import
// expect: 011 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit[3] q;
bit[3] c;
x q[1:-1:0];
c = measure q;
