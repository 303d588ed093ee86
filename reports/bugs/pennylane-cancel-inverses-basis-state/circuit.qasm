OPENQASM 3.0;
include "stdgates.inc";
@qdiff basis_state {"bits": [1, 1, 1, 1]}
gate basis_state q0, q1, q2, q3 {
  x q0;
  x q1;
  x q2;
  x q3;
}
qubit[4] q;
basis_state q[3], q[0], q[2], q[1];
inv @ basis_state q[3], q[0], q[2], q[1];
