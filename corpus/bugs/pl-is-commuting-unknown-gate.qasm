// PennyLane 0.45.1's is_commuting, and so pattern matching, crashes on a gate that its table lacks.
// tags: bug, pennylane, modifier, qasm3
// route: pennylane+modifiers+pattern_matching_optimization
// expect: 00 = 1/2, 01 = 1/2
OPENQASM 3.0;
include "stdgates.inc";
qubit[2] q;
h q[0];
pow(0.5) @ h q[0];
pow(-0.5) @ h q[0];
