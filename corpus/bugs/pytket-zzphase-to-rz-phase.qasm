// pytket 2.18.5's ZZPhaseToRz changes the global phase.
// tags: bug, pytket, qasm2
// route: pytket+ZZPhaseToRz
// expect: 00 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
creg c[2];
rzz(pi) q[0], q[1];
measure q -> c;
