// A condition reads a register with bit 0 as its least significant.
// tags: dynamic, qasm2
// expect: 000 = 3/8, 010 = 3/8, 011 = 1/8, 101 = 1/8
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
creg c[3];
ry(pi/3) q[0];
h q[1];
measure q[0] -> c[0];
measure q[1] -> c[1];
if (c == 1) x q[2];
measure q[2] -> c[2];
