// pytket 2.18.5's OptimisePhaseGadgets gives another circuit from call to call.
// tags: bug, pytket, qasm2
// route: pytket+OptimisePhaseGadgets
// expect: 00000 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[5];
creg c[5];
c4x q[4], q[1], q[3], q[2], q[0];
c3x q[4], q[1], q[3], q[2];
measure q -> c;
