// pytket 2.18.5's AASRouting reorders two measurements into one bit.
// tags: bug, pytket, qasm2
// route: pytket+AASRouting
// expect: 0 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
creg c[1];
x q[1];
measure q[1] -> c[0];
measure q[0] -> c[0];
