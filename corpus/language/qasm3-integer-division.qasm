// Integers divide to an integer, so 3/2 is 1. Some SDKs make it 1.5.
// tags: language, convention, qasm3
// expect: 01 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit[2] q;
bit[2] c;
rx(3/2*pi) q[0];
c = measure q;
