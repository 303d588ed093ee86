// PennyLane 0.45.1's pattern matching crashes on a power of t that follows a control.
// tags: bug, pennylane, modifier, qasm3
// route: pennylane+modifiers+match_controlled_iX_gate
// expect: 000 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit[3] q;
cx q[0], q[1];
pow(2) @ t q[0];
id q[2];
