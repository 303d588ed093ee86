// BQSKit 1.2.1: its reader drops the parentheses of an angle, which Qiskit writes as 2/(1*pi).
// tags: bug, qiskit, qasm2
// route: qiskit+bqskit
// expect: 0 = 0.902054914114, 1 = 0.097945085886
OPENQASM 2.0;
include "qelib1.inc";
qreg q[1];
rx(2/pi) q[0];
