// PennyLane Lightning 0.45.0 crashes on a global phase that is inverted twice.
// tags: bug, pennylane, modifier, qasm3
// route: pennylane:lightning.qubit+modifiers
// expect: 1 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit[1] q;
x q[0];
inv @ inv @ gphase(1);
