// Qiskit 2.6.3's transpile cannot translate id into a Clifford+T basis that lacks it.
// tags: bug, qiskit, qasm2
// route: qiskit+transpile,level=0,basis=clifford_t
// expect: 0 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[1];
creg c[1];
id q[0];
measure q -> c;
