OPENQASM 3.0;
include "stdgates.inc";
@qdiff diagonal {"phases": [0.0, 0.0, 3.141592653589793, 0.0, 0.0, 0.0, 0.0, 0.0]}
gate diagonal q0, q1, q2 {
  p(pi) q1;
  ctrl @ p(-pi) q1, q2;
  ctrl @ p(-pi) q0, q1;
  ctrl(2) @ p(pi) q0, q1, q2;
}
qubit[4] q;
h q[0];
diagonal q[3], q[1], q[0];
