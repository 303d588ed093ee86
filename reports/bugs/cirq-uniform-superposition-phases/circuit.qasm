OPENQASM 3.0;
include "stdgates.inc";
@qdiff uniform_state {"width": 2, "count": 3}
gate uniform_state q0, q1 {
  ry(1.2309594173407747) q0;
  negctrl @ ry(pi/2) q0, q1;
}
qubit[2] q;
uniform_state q[0], q[1];
