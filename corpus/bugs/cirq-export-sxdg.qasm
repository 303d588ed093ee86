// Cirq 1.7.0 writes sxdg in OpenQASM 3, where stdgates.inc has no such gate.
// tags: bug, cirq, qasm2
// expect: 0 = 1/2, 1 = 1/2
// route: cirq+qasm3
OPENQASM 2.0;
include "qelib1.inc";
qreg q[1];
creg c[1];
sxdg q[0];
measure q[0] -> c[0];
