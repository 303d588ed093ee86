// BQSKit 1.2.1: compile keeps only the last measurement of a qubit.
// tags: bug, qiskit, qasm2
// route: qiskit+bqskit
// expect: 11 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[1];
creg c[2];
x q[0];
measure q[0] -> c[0];
measure q[0] -> c[1];
