// In Cirq 1.7.0, one seed gives other shots in each process. Eight qubits are hardly ever in one order twice.
// tags: bug, cirq, qasm3, wide
// route: cirq
OPENQASM 3.0;
include "stdgates.inc";
@qdiff evolution {"terms": [["ZZZZZZZZ", 1.0]], "time": 0.0}
gate evolution q0, q1, q2, q3, q4, q5, q6, q7 {
  cx q0, q1;
  cx q1, q2;
  cx q2, q3;
  cx q3, q4;
  cx q4, q5;
  cx q5, q6;
  cx q6, q7;
  rz(0) q7;
  cx q6, q7;
  cx q5, q6;
  cx q4, q5;
  cx q3, q4;
  cx q2, q3;
  cx q1, q2;
  cx q0, q1;
}
qubit[8] q;
h q;
evolution q[0], q[1], q[2], q[3], q[4], q[5], q[6], q[7];
