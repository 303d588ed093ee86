// One qubit fills three bits, with a reset after each.
// tags: dynamic, qasm2
// expect: 001 = 3/4, 011 = 1/4
OPENQASM 2.0;
include "qelib1.inc";
qreg q[1];
creg c[3];
x q[0];
measure q[0] -> c[0];
reset q[0];
ry(pi/3) q[0];
measure q[0] -> c[1];
reset q[0];
measure q[0] -> c[2];
