// Cirq 1.7.0's density-matrix simulator crashes on a global phase.
// tags: bug, cirq, qasm3
// expect: 1 = 1
// route: cirq:density_matrix
OPENQASM 3.0;
include "stdgates.inc";
qubit[1] q;
bit[1] c;
x q[0];
gphase(pi/4);
c[0] = measure q[0];
