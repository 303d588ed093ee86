// A slice with a step, a set of indices, and an index from the end.
// tags: language, qasm3
// expect: 11100 = 1/4, 01100 = 3/4
OPENQASM 3.0;
include "stdgates.inc";
qubit[5] q;
bit[5] c;
x q[0:2:2];
cx q[{2, 0}], q[{1, 3}];
x q[0:1];
ry(pi/3) q[-1];
c = measure q;
