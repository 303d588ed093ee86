// The swap test on two states whose squared overlap is 1/4.
// tags: algorithm, qasm2
// expect: 0 = 5/8, 1 = 3/8
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
creg c[1];
ry(2*pi/3) q[2];
h q[0];
cswap q[0], q[1], q[2];
h q[0];
measure q[0] -> c[0];
