// Qiskit 2.6.3: Optimize1qGates loses the global phase.
// tags: bug, qiskit, qasm2
// route: qiskit+Decompose+Optimize1qGates
// expect: 0 = 1/2, 1 = 1/2
OPENQASM 2.0;
include "qelib1.inc";
qreg q[1];
u3(pi, pi, 0) q[0];
h q[0];
