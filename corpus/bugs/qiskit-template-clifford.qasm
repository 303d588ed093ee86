// Qiskit 2.6.3: TemplateOptimization raises AttributeError on a Clifford.
// tags: bug, qiskit, qasm3
// route: qiskit+TemplateOptimization
// expect: 0 = 1/2, 1 = 1/2
OPENQASM 3.0;
include "stdgates.inc";
@qdiff clifford {"width": 1, "word": []}
gate clifford q0 {
}
qubit[1] q;
h q[0];
clifford q[0];
