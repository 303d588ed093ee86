// PennyLane 0.45.1's commute_controlled moves h through a target of cswap.
// tags: bug, pennylane, qasm2
// route: pennylane+commute_controlled
// expect: 001 = 1/2, 101 = 1/2
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
creg c[3];
x q[0];
h q[1];
cswap q[0],q[1],q[2];
measure q[0] -> c[0];
measure q[1] -> c[1];
measure q[2] -> c[2];
