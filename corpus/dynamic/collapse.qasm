// A measurement between two turns stops them from adding up.
// tags: dynamic, qasm2
// expect: 00 = 9/16, 01 = 1/16, 10 = 3/16, 11 = 3/16
OPENQASM 2.0;
include "qelib1.inc";
qreg q[1];
creg c[2];
ry(pi/3) q[0];
measure q[0] -> c[0];
ry(pi/3) q[0];
measure q[0] -> c[1];
