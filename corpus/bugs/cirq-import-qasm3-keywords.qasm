// Cirq 1.7.0's importer reserves words of OpenQASM 3 in OpenQASM 2 too.
// tags: bug, cirq, qasm2
// expect: 1 = 1
// route: cirq+import
OPENQASM 2.0;
include "qelib1.inc";
qreg input[1];
creg c[1];
x input[0];
measure input[0] -> c[0];
