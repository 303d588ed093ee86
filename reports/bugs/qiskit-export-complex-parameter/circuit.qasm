OPENQASM 3.0;
include "stdgates.inc";
@qdiff diagonal {"phases": [0.0, 1.5707963267948966]}
gate diagonal q0 {
  p(pi/2) q0;
}
qubit[1] q;
diagonal q[0];
