// Aer 0.18.4 fails to load a circuit with an if on a qubit that no measurement depends on.
// tags: bug, qiskit, qasm2, dynamic
// route: qiskit
// expect: 1 0 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
creg flag[1];
creg c[1];
if (flag == 0) h q[0];
x q[1];
measure q[1] -> c[0];
