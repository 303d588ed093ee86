// Cirq 1.4.1's lexer splits a register name that begins with pi.
// tags: bug, cirq, qasm2
// route: cirq+import
// expect: 00 = 1/2, 11 = 1/2
OPENQASM 2.0;
include "qelib1.inc";
qreg pivot[2];
creg c[2];
h pivot[0];
cx pivot[0],pivot[1];
measure pivot[0] -> c[0];
measure pivot[1] -> c[1];
