// Cirq 1.7.0's sample_expectation_values adds a term that two observables share to the last alone.
// tags: bug, cirq, qasm2
// expect: 0 = 1
// route: cirq
OPENQASM 2.0;
include "qelib1.inc";
qreg q[1];
// qdiff: observable Z0
// qdiff: observable Z0 + 0.5 X0
