// Angles of many turns, and one too small to matter.
// tags: language, qasm2
// expect: 010 = 3/4, 011 = 1/4
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
creg c[3];
ry(100*pi + pi/3) q[0];
rx(-7*pi) q[1];
rx(1.0e-12) q[2];
measure q -> c;
