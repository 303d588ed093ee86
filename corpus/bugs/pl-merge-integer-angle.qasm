// merge_rotations truncates an angle that follows an integer one.
// tags: bug, pennylane, qasm3
// expect: 1 = 1
// route: pennylane+import+merge_rotations
OPENQASM 3.0;
include "stdgates.inc";
qubit[1] q;
rx(0) q[0];
rx(pi) q[0];
