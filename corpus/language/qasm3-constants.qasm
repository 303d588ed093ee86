// Constants size a register and build on each other.
// tags: language, qasm3
// expect: 100 = 3/4, 101 = 1/4
OPENQASM 3.0;
include "stdgates.inc";
const int width = 3;
const float[64] sixth = pi/6;
const float[64] third = 2*sixth;
qubit[width] q;
bit[width] c;
ry(third) q[0];
x q[width - 1];
c = measure q;
