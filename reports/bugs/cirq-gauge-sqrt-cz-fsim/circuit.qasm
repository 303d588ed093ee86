OPENQASM 3.0;
include "stdgates.inc";
@qdiff fsim {"angles": [0.0, -1.5707963267948966]}
gate fsim q0, q1 {
  h q0;
  h q1;
  cx q0, q1;
  rz(0) q1;
  cx q0, q1;
  h q0;
  h q1;
  sdg q0;
  h q0;
  sdg q1;
  h q1;
  cx q0, q1;
  rz(0) q1;
  cx q0, q1;
  h q0;
  s q0;
  h q1;
  s q1;
  cp(pi/2) q0, q1;
}
qubit[2] q;
h q[0];
fsim q[1], q[0];
