// PennyLane 0.45.1 decomposes this identity into a Z on the control.
// tags: bug, pennylane, modifier, qasm3
// route: pennylane+modifiers
// expect: 00 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit[2] q;
ctrl @ inv @ p(2*pi) q[0], q[1];
