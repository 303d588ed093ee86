// Phase estimation of 1/4 of a turn, to 2 bits.
// tags: algorithm, phase-estimation, qasm2
// expect: 01 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
qreg eigen[1];
creg c[2];
x eigen[0];
h q;
cu1(pi/2) q[0], eigen[0];
cu1(pi) q[1], eigen[0];
swap q[0], q[1];
h q[0];
cu1(-pi/2) q[0], q[1];
h q[1];
measure q -> c;
