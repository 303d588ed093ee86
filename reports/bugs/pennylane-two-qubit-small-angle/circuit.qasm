// PennyLane 0.45.1's unitary_to_rot writes crz(0.008) with no CNOT, as if it did not entangle.
// tags: bug, pennylane, qasm2
// route: pennylane+unitary_to_rot
// expect: 00 = 1/4, 01 = 1/4, 10 = 1/4, 11 = 1/4
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
h q[0];
h q[1];
crz(0.008) q[0],q[1];
