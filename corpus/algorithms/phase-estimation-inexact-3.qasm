// Phase estimation of 1/3 of a turn, to 3 bits.
// tags: algorithm, phase-estimation, qasm2
// expect: 000 = 1/64, 001 = 0.031621832489, 010 = 0.174939881605, 011 = 0.687837662590
// expect: 100 = 3/64, 101 = 0.018618641092, 110 = 0.012560118395, 111 = 0.011921863830
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
qreg eigen[1];
creg c[3];
x eigen[0];
h q;
cu1(2*pi/3) q[0], eigen[0];
cu1(4*pi/3) q[1], eigen[0];
cu1(8*pi/3) q[2], eigen[0];
swap q[0], q[2];
h q[0];
cu1(-pi/2) q[0], q[1];
h q[1];
cu1(-pi/4) q[0], q[2];
cu1(-pi/2) q[1], q[2];
h q[2];
measure q -> c;
