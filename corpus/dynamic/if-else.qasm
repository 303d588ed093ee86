// Each branch flips another qubit.
// tags: dynamic, qasm3
// expect: 011 = 1/4, 100 = 3/4
OPENQASM 3.0;
include "stdgates.inc";
qubit[3] q;
bit[3] c;
ry(pi/3) q[0];
c[0] = measure q[0];
if (c[0]) { x q[1]; } else { x q[2]; }
c[1] = measure q[1];
c[2] = measure q[2];
