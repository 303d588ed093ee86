// Cirq 1.7.0 writes a small crz as a controlled phase, whatever the precision asked for.
// tags: bug, cirq, qasm2
// expect: 00 = 1/2, 01 = 1/2
// route: cirq+qasm2
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
creg c[2];
h q[0];
crz(0.000015) q[0],q[1];
measure q -> c;
