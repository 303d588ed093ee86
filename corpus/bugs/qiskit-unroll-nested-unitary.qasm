// Unroll3qOrMore finds no rule for the UnitaryGate that defines a HamiltonianGate.
// tags: bug, qiskit, qasm3
// expect: 000 = 1
// route: qiskit+Unroll3qOrMore
OPENQASM 3.0;
include "stdgates.inc";
@qdiff evolution {"terms": [["IZI", 1.0], ["IXI", 1.0]], "time": 0.0}
gate evolution q0, q1, q2 {
}
qubit[3] q;
evolution q[2], q[0], q[1];
