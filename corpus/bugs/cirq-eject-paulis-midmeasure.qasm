// Cirq 1.6.1's eject_phased_paulis folds a flip into a measurement that is not the last.
// tags: bug, cirq, dynamic, qasm2
// route: cirq+eject_phased_paulis
// expect: 11 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
creg c[2];
y q[0];
measure q[0] -> c[0];
cx q[0],q[1];
measure q[1] -> c[1];
