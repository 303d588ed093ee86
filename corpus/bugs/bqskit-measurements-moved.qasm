// BQSKit 1.2.1: compile moves a measurement past the gates that follow it.
// tags: bug, qiskit, qasm2, dynamic
// route: qiskit+bqskit
// expect: 0 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[1];
creg c[1];
measure q[0] -> c[0];
x q[0];
