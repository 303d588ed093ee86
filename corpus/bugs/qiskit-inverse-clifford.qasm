// Qiskit 2.6.3's QuantumCircuit.inverse raises AttributeError on a Clifford.
// tags: bug, qiskit, qasm3
// expect: 0 = 1
// route: qiskit
OPENQASM 3.0;
include "stdgates.inc";
@qdiff clifford {"width": 1, "word": []}
gate clifford q0 {
}
qubit[1] q;
clifford q[0];
