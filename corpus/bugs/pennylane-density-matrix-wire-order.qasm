// PennyLane 0.45.1 takes a density matrix on wires 1 and 0 for one on 0 and 1.
// tags: bug, pennylane, qasm2
// route: pennylane:default.mixed,start=given
// expect: 10 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
x q[1];
z q[0];
z q[0];
z q[0];
