// The [[4,2,2]] code detects a Y error, a quarter of the time, in both of its checks.
// tags: algorithm, error-correction, qasm3
// expect: 00 = 3/4, 11 = 1/4
OPENQASM 3.0;
include "stdgates.inc";
qubit[4] q;
qubit[2] check;
bit[2] syndrome;
h q[0];
cx q[0], q[1:3];
ry(pi/3) q[2]; // the error
cx q, check[0];
h check[1];
cx check[1], q;
h check[1];
syndrome = measure check;
