// pytket 2.18.5's KAKDecomposition crashes on a box between two CX gates.
// tags: bug, pytket, qasm3
// route: pytket+modifiers+KAKDecomposition
// expect: 000 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit[3] q;
cx q[1], q[0];
ctrl @ h q[2], q[1];
cx q[1], q[0];
