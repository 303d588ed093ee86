// Binary, octal and hexadecimal integers, and a comment of the block kind.
// tags: language, qasm3
// expect: 01101 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit[5] q;
bit[5] c;
x q[0b10];
x q[0o3]; /* x q[1];
x q[4]; */
x q[0x10 - 1_6];
c = measure q;
