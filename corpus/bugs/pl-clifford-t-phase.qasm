// PennyLane 0.45.1's clifford_t_decomposition turns u1(3*pi/4) into tdg, so it gives 0 for 1.
// tags: bug, pennylane, qasm2
// route: pennylane+clifford_t_decomposition
// expect: 1 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[1];
h q[0];
u1(3*pi/4) q[0];
t q[0];
h q[0];
