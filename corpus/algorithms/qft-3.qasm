// The Fourier transform takes the wave exp(-2*pi*i*3*x/8) to 3.
// tags: algorithm, qft, qasm2
// expect: 011 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
creg c[3];
h q;
u1(-3*pi/4) q[0];
u1(-3*pi/2) q[1];
u1(-pi) q[2];
h q[2];
cu1(pi/2) q[1], q[2];
cu1(pi/4) q[0], q[2];
h q[1];
cu1(pi/2) q[0], q[1];
h q[0];
swap q[0], q[2];
measure q -> c;
