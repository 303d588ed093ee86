// Cirq 1.7.0 and Aer take a branch on a value that the register is too narrow to hold.
// tags: bug, cirq, qiskit, dynamic, qasm2
// expect: 0 0 = 1
// route: cirq+import
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
creg c[1];
creg d[1];
measure q[0] -> c[0];
if(c==2) x q[1];
measure q[1] -> d[0];
