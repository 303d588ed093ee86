// PennyLane 0.45.1's is_commuting says that a U3 commutes with a controlled U3 on its target.
// tags: bug, pennylane, qasm2
// expect: 00 = 1
// route: pennylane
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
u3(0, 0, pi) q[0];
cu3(pi, 0, pi) q[1], q[0];
