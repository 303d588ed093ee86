// PennyLane 0.45.1 decomposes this rotation as one by exactly 2 pi.
// tags: bug, pennylane, modifier, qasm3
// route: pennylane+modifiers+decompose
// expect: 000 = 1/4, 001 = 1/4, 010 = 1/4, 011 = 1/4
OPENQASM 3.0;
include "stdgates.inc";
qubit[3] q;
h q[0];
h q[1];
ctrl(2) @ rz(6.29) q[0], q[1], q[2];
