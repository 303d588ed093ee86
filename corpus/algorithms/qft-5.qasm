// The Fourier transform takes the wave exp(-2*pi*i*6*x/32) to 6.
// tags: algorithm, qft, qasm2
// expect: 00110 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[5];
creg c[5];
h q;
u1(-3*pi/8) q[0];
u1(-3*pi/4) q[1];
u1(-3*pi/2) q[2];
u1(-pi) q[3];
u1(0) q[4];
h q[4];
cu1(pi/2) q[3], q[4];
cu1(pi/4) q[2], q[4];
cu1(pi/8) q[1], q[4];
cu1(pi/16) q[0], q[4];
h q[3];
cu1(pi/2) q[2], q[3];
cu1(pi/4) q[1], q[3];
cu1(pi/8) q[0], q[3];
h q[2];
cu1(pi/2) q[1], q[2];
cu1(pi/4) q[0], q[2];
h q[1];
cu1(pi/2) q[0], q[1];
h q[0];
swap q[0], q[4];
swap q[1], q[3];
measure q -> c;
