// Qiskit 2.6.3's qasm2.dumps writes a user's gate as the standard gate of the same name.
// tags: bug, qiskit, qasm3
// route: qiskit+import+qasm2
// expect: 01 = 1
OPENQASM 3.0;
include "stdgates.inc";
gate rzz(theta) a, b { rx(theta) a; }
qubit[2] q;
bit[2] c;
rzz(pi) q[0], q[1];
c = measure q;
