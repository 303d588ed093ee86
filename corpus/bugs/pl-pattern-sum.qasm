// pattern_matching_optimization crashes on the Sum that simplify makes of a power of t.
// tags: bug, pennylane, qasm3
// expect: 0000 = 1
// route: pennylane+modifiers+simplify+pattern_matching_optimization
OPENQASM 3.0;
include "stdgates.inc";
qubit[4] q;
pow(2) @ t q[3];
