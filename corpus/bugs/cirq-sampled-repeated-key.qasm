// Cirq 1.7.0's sample_expectation_values crashes on a circuit that measures a key twice.
// tags: bug, cirq, qasm2, dynamic
// expect: 1 = 1
// route: cirq
OPENQASM 2.0;
include "qelib1.inc";
qreg q[1];
creg c[1];
measure q -> c;
x q;
measure q -> c;
h q;
// qdiff: observable X0
