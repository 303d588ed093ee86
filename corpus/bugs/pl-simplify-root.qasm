// PennyLane 0.45.1's simplify makes the root of p(-pi/2) a p(3*pi/4), where its matrix is tdg's.
// tags: bug, pennylane, modifier, qasm3
// route: pennylane+modifiers+simplify
// expect: 0 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit q;
h q;
pow(0.5) @ p(-pi/2) q;
t q;
h q;
