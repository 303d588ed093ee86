// Cirq 1.7.0's defer_measurements puts an earlier write to a bit after the last one.
// tags: bug, cirq, dynamic, qasm2
// expect: 0 = 1
// route: cirq+defer_measurements
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
creg c[1];
x q[0];
measure q[0] -> c[0];
h q[0];
measure q[1] -> c[0];
