// In Cirq 1.7.0, one seed gives other shots in each process. With all three Paulis, two processes hardly ever have one order.
// tags: bug, cirq, qasm3, wide
// route: cirq
OPENQASM 3.0;
include "stdgates.inc";
@qdiff evolution {"terms": [["XYZXYZXY", 1.0]], "time": 0.0}
gate evolution q0, q1, q2, q3, q4, q5, q6, q7 {
}
qubit[8] q;
h q;
evolution q[0], q[1], q[2], q[3], q[4], q[5], q[6], q[7];
