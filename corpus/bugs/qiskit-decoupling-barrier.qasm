// ContextAwareDynamicalDecoupling raises ValueError beside a barrier.
// tags: bug, qiskit, qasm2
// expect: 000 = 1/2, 001 = 1/2
// route: qiskit+ContextAwareDynamicalDecoupling
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
cz q[2], q[0];
barrier q[1], q[0];
h q[0];
