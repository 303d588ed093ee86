// Qiskit 2.6.3 compiles this for Aer to other gates each time, although the seed is the same.
// tags: bug, qiskit, qasm2
// route: qiskit+transpile,target=aer
// expect: 0000 = 1/2, 0001 = 1/2
OPENQASM 2.0;
include "qelib1.inc";
qreg q[4];
rc3x q[2], q[0], q[3], q[1];
rx(-pi/2) q[0];
