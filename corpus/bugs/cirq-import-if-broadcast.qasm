// Cirq 1.7.0's importer applies a conditional gate to only the first qubit of a register.
// tags: bug, cirq, dynamic, qasm2
// expect: 11 0 = 1
// route: cirq+import
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
creg c[1];
creg d[2];
measure q[0] -> c[0];
if(c==0) x q;
measure q -> d;
