// Qiskit 2.6.3's OpenQASM 3 importer binds a gate's parameters in alphabetical order.
// tags: bug, qiskit, qasm3
// route: qiskit+import
// expect: 01 = 1
OPENQASM 3.0;
include "stdgates.inc";
gate turn(theta, phi) a, b { rx(theta) a; rx(phi) b; }
qubit[2] q;
bit[2] c;
turn(pi, 0) q[0], q[1];
c = measure q;
