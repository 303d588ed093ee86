// PennyLane 0.45.1's graph decomposition crashes on a controlled power of a rotation.
// tags: bug, pennylane, modifier, qasm3
// route: pennylane+modifiers+decompose,graph=true
// expect: 11 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit[2] q;
x q[0];
ctrl @ pow(2) @ rx(pi/2) q[0], q[1];
