// - and / group to the left, and integers divide exactly. The angles are pi, pi/3 and 0.
// tags: language, qasm2
// expect: 001 = 3/4, 011 = 1/4
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
creg c[3];
ry(2*pi - pi/2 - pi/2) q[0];
ry(4/6/2*pi) q[1];
ry(-pi/2 + -(1 - 2)*pi/2) q[2];
measure q -> c;
