// PennyLane 0.45.1's exporter tests one bit in an if, which OpenQASM 2 does not allow.
// tags: bug, pennylane, dynamic, qasm2
// route: pennylane+qasm2
// expect: 0 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[1];
creg c[1];
h q[0];
measure q[0] -> c[0];
if (c == 1) x q[0];
measure q[0] -> c[0];
