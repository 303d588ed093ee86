// Qiskit 2.6.3's HoareOptimizer raises AttributeError on a Clifford beside another gate.
// tags: bug, qiskit, qasm3
// expect: 00 = 1
// route: qiskit+HoareOptimizer
OPENQASM 3.0;
include "stdgates.inc";
@qdiff clifford {"width": 2, "word": []}
gate clifford q0, q1 {
}
qubit[2] q;
clifford q[1], q[0];
swap q[1], q[0];
