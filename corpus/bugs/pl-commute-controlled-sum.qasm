// PennyLane 0.45.1's commute_controlled crashes on what simplify makes of a power of t.
// tags: bug, pennylane, modifier, qasm3
// route: pennylane+modifiers+simplify+commute_controlled
// expect: 0 = 1/2, 1 = 1/2
OPENQASM 3.0;
include "stdgates.inc";
qubit[1] q;
h q[0];
pow(2) @ t q[0];
