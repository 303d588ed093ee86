// PennyLane 0.45.1's graph decomposition crashes on three nested adjoints.
// tags: bug, pennylane, modifier, qasm3
// route: pennylane+modifiers+decompose,graph=true
// expect: 0 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit q;
inv @ inv @ sdg q;
