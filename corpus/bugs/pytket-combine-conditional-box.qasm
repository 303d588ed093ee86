// pytket 2.18.5's CombineCondPass applies a conditional box whatever the bit holds.
// tags: bug, pytket, dynamic, qasm3
// route: pytket+modifiers+CombineCondPass
// expect: 00 = 1
OPENQASM 3.0;
include "stdgates.inc";
gate flip a { x a; }
qubit[1] q;
bit[2] c;
c[1] = measure q[0];
if (c[1]) flip q[0];
c[0] = measure q[0];
