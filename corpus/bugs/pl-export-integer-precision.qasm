// PennyLane 0.45.1's exporter, given a precision, crashes on an angle that is an integer.
// tags: bug, pennylane, qasm2
// route: pennylane+import+qasm2,precision=10
// expect: 0 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[1];
rx(0) q[0];
