// PennyLane Lightning 0.45.0 crashes on a global phase that all the device's wires control.
// tags: bug, pennylane, modifier, qasm3
// route: pennylane:lightning.qubit+modifiers
// expect: 11 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit[2] q;
x q[0];
h q[1];
ctrl(2) @ gphase(pi) q[0], q[1];
h q[1];
