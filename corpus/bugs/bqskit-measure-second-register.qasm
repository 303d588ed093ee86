// BQSKit 1.2.1: its reader measures the first register's qubit in place of a later one's.
// tags: bug, qiskit, qasm2
// route: qiskit+bqskit
// expect: 1 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg a[1];
qreg b[1];
creg c[1];
x b[0];
measure b[0] -> c[0];
