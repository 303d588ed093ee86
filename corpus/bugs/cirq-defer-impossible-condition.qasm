// Cirq 1.7.0's defer_measurements crashes on a condition that can never hold.
// tags: bug, cirq, dynamic, qasm3
// expect: 01 = 1
// route: cirq+defer_measurements
OPENQASM 3.0;
include "stdgates.inc";
qubit[2] q;
bit[2] c;
x q[0];
c[0] = measure q[0];
if (c[0]) { if (!c[0]) { x q[1]; } }
c[1] = measure q[1];
