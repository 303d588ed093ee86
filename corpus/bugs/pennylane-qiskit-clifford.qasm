// pennylane-qiskit 0.45.0: from_qiskit crashes on a Clifford.
// tags: bug, converter, qasm3
// route: qiskit+convert,to=pennylane,by=pennylane
// expect: 0 = 1
OPENQASM 3.0;
include "stdgates.inc";
@qdiff clifford {"width": 1, "word": []}
gate clifford q0 {
}
qubit[1] q;
clifford q[0];
