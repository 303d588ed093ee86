// Qiskit 2.6.3 cannot pickle the pass manager that has compiled this to Clifford+T.
// tags: bug, qiskit, qasm2
// route: qiskit+transpile,basis=clifford_t,call=pickled
// expect: 1 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[1];
x q[0];
