// Qiskit 2.6.3: CollectMultiQBlocks raises AttributeError on a Clifford.
// tags: bug, qiskit, qasm3
// route: qiskit+ConsolidateBlocks,after=CollectMultiQBlocks
// expect: 0 = 1
OPENQASM 3.0;
include "stdgates.inc";
@qdiff clifford {"width": 1, "word": []}
gate clifford q0 {
}
qubit[1] q;
clifford q[0];
