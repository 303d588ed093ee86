// pytket 2.18.5's DecomposeMultiQubitsCX leaves a conditional CZ.
// tags: bug, pytket, dynamic, qasm2
// route: pytket+DecomposeMultiQubitsCX
// expect: 0 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
creg c[1];
if(c==1) cz q[0], q[1];
measure q[0] -> c[0];
