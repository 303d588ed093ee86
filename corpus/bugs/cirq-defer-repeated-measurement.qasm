// Cirq 1.7.0's defer_measurements takes a measurement for terminal if a terminal one equals it.
// tags: bug, cirq, dynamic, qasm2
// expect: 0 = 1
// route: cirq+defer_measurements
OPENQASM 2.0;
include "qelib1.inc";
qreg q[1];
creg c[1];
x q[0];
measure q[0] -> c[0];
if(c==1) x q[0];
measure q[0] -> c[0];
