// A flip on a measured 1 returns a qubit to 0.
// tags: dynamic, qasm3
// expect: 00 = 1/4, 01 = 3/4
OPENQASM 3.0;
include "stdgates.inc";
qubit[1] q;
bit[2] c;
ry(2*pi/3) q[0];
c[0] = measure q[0];
if (c[0]) x q[0];
c[1] = measure q[0];
