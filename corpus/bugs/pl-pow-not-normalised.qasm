// PennyLane 0.45.1's probabilities do not sum to 1. On a branch cut, no one answer is right.
// tags: bug, pennylane, modifier, qasm3
// route: pennylane+modifiers
OPENQASM 3.0;
include "stdgates.inc";
qubit q;
bit[1] c;
pow(0.5) @ rx(2*pi) q;
c[0] = measure q;
