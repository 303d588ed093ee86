// A measurement and a reset, each under a condition.
// tags: dynamic, qasm2
// expect: 10 0 = 3/4, 01 1 = 1/4
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
creg coin[1];
creg c[2];
ry(pi/3) q[0];
x q[1];
measure q[0] -> coin[0];
if (coin == 1) measure q[1] -> c[0];
if (coin == 1) reset q[1];
measure q[1] -> c[1];
