// The Fourier transform takes the wave exp(-2*pi*i*11*x/16) to 11.
// tags: algorithm, qft, qasm2
// expect: 1011 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[4];
creg c[4];
h q;
u1(-11*pi/8) q[0];
u1(-3*pi/4) q[1];
u1(-3*pi/2) q[2];
u1(-pi) q[3];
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
swap q[0], q[3];
swap q[1], q[2];
measure q -> c;
