// PennyLane 0.45.1's importer ignores the modifiers on a user's gate.
// tags: bug, pennylane, modifier, qasm3
// route: pennylane+import
// expect: 0 = 1
OPENQASM 3.0;
include "stdgates.inc";
gate turn a { ry(pi/2) a; }
qubit q;
ry(pi/2) q;
inv @ turn q;
