// Qiskit 2.6.3's OpenQASM 3 importer raises TypeError on a power of a gate with a free angle.
// tags: bug, qiskit, modifier, qasm3
// route: qiskit+import
// expect: 11 = 1
OPENQASM 3.0;
include "stdgates.inc";
gate twice(theta) a, b { pow(2) @ crx(theta) a, b; }
qubit[2] q;
bit[2] c;
x q[0];
twice(pi/2) q[0], q[1];
c = measure q;
