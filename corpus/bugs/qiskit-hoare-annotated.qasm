// Qiskit 2.6.3's HoareOptimizer raises AttributeError on an AnnotatedOperation.
// tags: bug, qiskit, qasm3
// expect: 0 = 1
// route: qiskit+modifiers+annotated+HoareOptimizer
OPENQASM 3.0;
include "stdgates.inc";
qubit[1] q;
h q[0];
inv @ h q[0];
