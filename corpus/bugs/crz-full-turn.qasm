// Qiskit 1.3.0 takes crz(2*pi) to commute with everything, and cancels the Hadamards.
// tags: bug, qiskit, qasm2
// route: qiskit+transpile,level=2
// expect: 01 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
creg c[2];
h q[0];
crz(2*pi) q[0],q[1];
h q[0];
measure q -> c;
