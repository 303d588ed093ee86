// PennyLane 0.45.1's transpile moves a measured value to another wire than its measurement.
// tags: bug, pennylane, dynamic, qasm2
// route: pennylane+transpile
// expect: 1 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
creg c[1];
x q[1];
cx q[0], q[2];
measure q[1] -> c[0];
cx q[0], q[1];
