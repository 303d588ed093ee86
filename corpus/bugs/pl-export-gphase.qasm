// PennyLane 0.45.1 exports sx with a gphase statement, which OpenQASM 2 lacks.
// tags: bug, pennylane, qasm2
// route: pennylane+qasm2
// expect: 00 = 1/2, 11 = 1/2
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
creg c[2];
sx q[0];
cx q[0],q[1];
measure q[0] -> c[0];
measure q[1] -> c[1];
