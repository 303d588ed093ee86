// A bit is computed from two others, and not measured.
// tags: dynamic, qasm3
// expect: 000 = 3/8, 011 = 1/8, 101 = 1/8, 110 = 3/8
OPENQASM 3.0;
include "stdgates.inc";
qubit[2] q;
bit[3] c;
ry(pi/3) q[0];
h q[1];
c[0] = measure q[0];
c[1] = measure q[1];
c[2] = c[0] ^ c[1];
