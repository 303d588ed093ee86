// PennyLane 0.45.1: single_qubit_fusion adds a global phase for a gate that it leaves alone.
// tags: bug, pennylane, qasm2
// route: pennylane+single_qubit_fusion
// expect: 0 = 1/2, 1 = 1/2
OPENQASM 2.0;
include "qelib1.inc";
qreg q[1];
h q[0];
