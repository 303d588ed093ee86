// Qiskit 2.6.3's dumps_experimental leaves every U out of the gate definitions that it writes.
// tags: bug, qiskit, qasm2
// route: qiskit+qasm3_experimental
// expect: 11 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
creg c[2];
x q[0];
cu3(pi,0,0) q[0],q[1];
measure q -> c;
