// Cirq 1.7.0's IdleMomentsGauge tries to merge a gate into a measurement.
// tags: bug, cirq, dynamic, qasm2
// expect: 10 = 1
// route: cirq+IdleMomentsGauge
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
creg c[2];
measure q[0] -> c[0];
h q[1];
z q[1];
h q[1];
cx q[0],q[1];
measure q[1] -> c[1];
