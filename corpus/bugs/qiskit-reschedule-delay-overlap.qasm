// ConstrainedReschedule lets a delay overlap the measurement that it has moved.
// tags: bug, qiskit, qasm2
// expect: 0 = 1
// route: qiskit+ContextAwareDynamicalDecoupling+ConstrainedReschedule
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
creg c[1];
cx q[0], q[1];
measure q[1] -> c[0];
