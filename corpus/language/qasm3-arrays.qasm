// Angles are looked up in an array.
// tags: language, qasm3
// expect: 001 = 3/4, 011 = 1/4
OPENQASM 3.0;
include "stdgates.inc";
qubit[3] q;
bit[3] c;
array[float[64], 3] turns = {pi, pi/3, 0.0};
for int i in [0:2] { ry(turns[i]) q[i]; }
c = measure q;
