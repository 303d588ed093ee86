// Cirq 1.7.0 compiles a symbolic CZ power to angles that are complex at an odd exponent.
// tags: bug, cirq, qasm2
// expect: 00 = 1
// route: cirq+bind,after=optimize_for_target_gateset
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
creg c[2];
cu1(-pi) q[0],q[1];
measure q -> c;
