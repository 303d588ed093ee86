// Without a tableau, PennyLane 0.45.1's default.clifford gives the probabilities of other wires.
// tags: bug, pennylane, qasm2
// expect: 100 = 1/4, 101 = 1/4, 110 = 1/4, 111 = 1/4
// route: pennylane:default.clifford,tableau=false
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
h q[0];
x q[2];
h q[1];
// qdiff: observable Z2
