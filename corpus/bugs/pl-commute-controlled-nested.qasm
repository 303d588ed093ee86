// commute_controlled moves a gate through the inner control of a nested controlled gate.
// tags: bug, pennylane, qasm3
// expect: 100 = 1
// route: pennylane+modifiers+commute_controlled,direction=left
OPENQASM 3.0;
include "stdgates.inc";
qubit[3] q;
negctrl @ inv @ cry(pi) q[1], q[2], q[0];
ry(pi) q[2];
