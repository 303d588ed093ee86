// PennyLane 0.45.1's simplify gives U2(pi/2, -pi/2) the wrong sign, which a control shows.
// tags: bug, pennylane, qasm2
// expect: 0 = 1/2, 1 = 1/2
// route: pennylane+simplify
OPENQASM 2.0;
include "qelib1.inc";
qreg q[1];
u2(pi/2, -pi/2) q[0];
