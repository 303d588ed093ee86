// On Aer 0.18.4, BackendEstimatorV2 raises KeyError for the idle qubit.
// tags: bug, qiskit, qasm2, dynamic
// route: qiskit
// expect: 00 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
creg c[1];
if (c == 1) h q[0];
// qdiff: observable Z1
