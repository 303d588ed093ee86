// In PennyLane 0.45.1, the eigenvalues of a negative power raise if the base has integer ones.
// tags: bug, pennylane, qasm3
// expect: 01 = 1/2, 11 = 1/2
// route: pennylane+modifiers
OPENQASM 3.0;
include "stdgates.inc";
@qdiff ecr {"angles": []}
gate ecr q0, q1 {
  h q1;
  cx q0, q1;
  rz(pi/2) q1;
  cx q0, q1;
  h q1;
  x q0;
}
qubit[2] q;
pow(-1) @ ecr q[0], q[1];
