// Measured bits are cast to an integer and compared.
// tags: dynamic, qasm3
// expect: 0110 = 3/8, 1000 = 3/8, 1001 = 1/8, 1111 = 1/8
OPENQASM 3.0;
include "stdgates.inc";
qubit[4] q;
bit[4] c;
ry(pi/3) q[0];
h q[1];
c[0] = measure q[0];
c[1] = measure q[1];
if (uint[2](c[0:1]) > 1) { x q[2]; }
if (uint[2](c[0:1]) != 2) { x q[3]; }
c[2] = measure q[2];
c[3] = measure q[3];
