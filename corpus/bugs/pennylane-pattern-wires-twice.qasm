// PennyLane 0.45.1 moves these gates to the first two wires, as it replaces two patterns.
// tags: bug, pennylane, qasm2
// route: pennylane+pattern_matching_optimization
// expect: 1100 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[4];
cx q[3], q[2];
x q[2];
x q[3];
s q[2];
s q[2];
