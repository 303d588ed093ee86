// PennyLane 0.45.1's pattern matching replaces a gate with an open control as if it were closed.
// tags: bug, pennylane, modifier, qasm3
// route: pennylane+modifiers+match_relative_phase_toffoli
// expect: 1110 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit[4] q;
x q[1];
x q[2];
negctrl @ ccx q[0], q[1], q[2], q[3];
