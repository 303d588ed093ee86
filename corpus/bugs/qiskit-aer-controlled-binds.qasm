// Aer 0.18.4 leaves a controlled rotation out of its parameter binds.
// tags: bug, qiskit, qasm2
// route: qiskit:statevector,values=rows
// expect: 11 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
rx(pi) q[0];
crx(pi) q[0], q[1];
