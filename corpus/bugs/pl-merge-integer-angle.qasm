// merge_rotations truncates an angle that follows an integer one.
// tags: bug, pennylane, qasm2
// expect: 0 = 1
// route: pennylane+rule+compile,basis=rotations
OPENQASM 2.0;
include "qelib1.inc";
qreg q[1];
ry(pi/2) q[0];
h q[0];
