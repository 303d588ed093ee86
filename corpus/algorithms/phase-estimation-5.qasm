// Phase estimation of 11/32 of a turn, to 5 bits.
// tags: algorithm, phase-estimation, qasm2
// expect: 01011 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[5];
qreg eigen[1];
creg c[5];
x eigen[0];
h q;
cu1(11*pi/16) q[0], eigen[0];
cu1(11*pi/8) q[1], eigen[0];
cu1(11*pi/4) q[2], eigen[0];
cu1(11*pi/2) q[3], eigen[0];
cu1(11*pi) q[4], eigen[0];
swap q[1], q[3];
swap q[0], q[4];
h q[0];
cu1(-pi/2) q[0], q[1];
h q[1];
cu1(-pi/4) q[0], q[2];
cu1(-pi/2) q[1], q[2];
h q[2];
cu1(-pi/8) q[0], q[3];
cu1(-pi/4) q[1], q[3];
cu1(-pi/2) q[2], q[3];
h q[3];
cu1(-pi/16) q[0], q[4];
cu1(-pi/8) q[1], q[4];
cu1(-pi/4) q[2], q[4];
cu1(-pi/2) q[3], q[4];
h q[4];
measure q -> c;
