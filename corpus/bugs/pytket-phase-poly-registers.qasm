// pytket 2.18.5's ComposePhasePolyBoxes crashes on two registers of bits.
// tags: bug, pytket, qasm2
// route: pytket+ComposePhasePolyBoxes
// expect: 0 0 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[1];
creg a[1];
creg b[1];
measure q[0] -> a[0];
