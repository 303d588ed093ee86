// The heart of Shor's algorithm: 4 has order 2 modulo 15, so the phase is 0 or 1/2.
// tags: algorithm, phase-estimation, qasm2
// expect: 00 = 1/2, 10 = 1/2
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
qreg work[4];
creg c[2];
x work[0];
h q;
// Times 4 rotates the bits by two. Times 16, which q[1] would control, is the identity.
cswap q[0], work[0], work[2];
cswap q[0], work[1], work[3];
swap q[0], q[1];
h q[0];
cu1(-pi/2) q[0], q[1];
h q[1];
measure q -> c;
