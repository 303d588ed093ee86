// Cirq 1.7.0's synchronize_terminal_measurements lets the first of two writes to a bit win.
// tags: bug, cirq, dynamic, qasm2
// expect: 00 = 3/4, 10 = 1/4
// route: cirq+synchronize_terminal_measurements
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
creg c[2];
x q[0];
measure q[0] -> c[0];
measure q[1] -> c[0];
ry(pi/3) q[1];
measure q[1] -> c[1];
