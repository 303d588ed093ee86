// pytket 2.18.5's CliffordResynthesis crashes on a barrier.
// tags: bug, pytket, qasm2
// route: pytket+CliffordResynthesis
// expect: 0 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[1];
creg c[1];
barrier q;
measure q -> c;
