// Qiskit 2.6.3's qasm3.dumps writes an alias as a list in braces, which is invalid.
// tags: bug, qiskit, qasm3
// route: qiskit+import+qasm3
// expect: 100 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit[3] q;
bit[3] c;
let pair = q[1:2];
x pair[1];
c = measure q;
