// Phase estimation of 3/8 of a turn, to 3 bits.
// tags: algorithm, phase-estimation, qasm2
// expect: 011 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
qreg eigen[1];
creg c[3];
x eigen[0];
h q;
cu1(3*pi/4) q[0], eigen[0];
cu1(3*pi/2) q[1], eigen[0];
cu1(3*pi) q[2], eigen[0];
// qdiff: assert uniform q
// qdiff: assert separable q, eigen
swap q[0], q[2];
h q[0];
cu1(-pi/2) q[0], q[1];
h q[1];
cu1(-pi/4) q[0], q[2];
cu1(-pi/2) q[1], q[2];
h q[2];
// qdiff: assert classical q
// qdiff: assert q == 3 && eigen == 1
measure q -> c;
