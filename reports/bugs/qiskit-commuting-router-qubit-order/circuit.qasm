OPENQASM 3.0;
include "stdgates.inc";
@qdiff evolution {"terms": [["IZX", 1.0]], "time": 1.5707963267948966}
gate evolution q0, q1, q2 {
  h q2;
  cx q1, q2;
  rz(pi) q2;
  cx q1, q2;
  h q2;
}
qubit[3] q;
evolution q[0], q[2], q[1];
