// The Fourier transform of the comb 1, 5, 9, 13 has its peaks at the multiples of 4.
// tags: algorithm, qft, qasm3
// expect: 0000 = 1/4, 0100 = 1/4, 1000 = 1/4, 1100 = 1/4
OPENQASM 3.0;
include "stdgates.inc";
qubit[4] q;
bit[4] c;
x q[0];
h q[2];
h q[3];
h q[3];
cp(pi/2) q[2], q[3];
cp(pi/4) q[1], q[3];
cp(pi/8) q[0], q[3];
h q[2];
cp(pi/2) q[1], q[2];
cp(pi/4) q[0], q[2];
h q[1];
cp(pi/2) q[0], q[1];
h q[0];
swap q[0], q[3];
swap q[1], q[2];
c = measure q;
