// pytket 2.18.5's RoutingPass leaves implicit swaps, against its postcondition.
// tags: bug, pytket, qasm2
// route: pytket+FullPeepholeOptimise+RoutingPass
// expect: 00 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
creg c[2];
swap q[0], q[1];
measure q -> c;
