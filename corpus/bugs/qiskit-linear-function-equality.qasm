// In Qiskit 2.6.3, comparing two LinearFunctions of different widths raises ValueError.
// tags: bug, qiskit, qasm3
// expect: 000 = 1
// route: qiskit
OPENQASM 3.0;
include "stdgates.inc";
@qdiff linear_function {"rows": [[0, 0, 1], [1, 0, 0], [0, 1, 0]]}
gate linear_function q0, q1, q2 {
  cx q2, q1;
  cx q2, q0;
  cx q1, q2;
  cx q2, q1;
  cx q0, q1;
  cx q1, q0;
}
@qdiff linear_function {"rows": [[1, 1], [0, 1]]}
gate linear_function_1 q0, q1 {
  cx q1, q0;
}
qubit[3] q;
linear_function q[0], q[1], q[2];
linear_function_1 q[2], q[1];
