// Qiskit 2.5.0's OptimizeCliffordT turns the wrong way about Y, in a basis without sx.
// tags: bug, qiskit, qasm2
// route: qiskit+transpile,level=2,basis=clifford_t
// expect: 000 = 1/2, 100 = 1/2
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
creg c[3];
ccx q[0],q[1],q[2];
rz(-1) q[2];
h q[2];
measure q -> c;
