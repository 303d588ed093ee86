// Resetting half of an entangled pair leaves the other half mixed.
// tags: dynamic, qasm2
// expect: 00 = 1/2, 10 = 1/2
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
creg c[2];
ry(pi/3) q[0];
cx q[0], q[1];
reset q[0];
h q[1];
measure q -> c;
