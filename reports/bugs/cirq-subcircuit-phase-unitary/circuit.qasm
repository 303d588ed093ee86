OPENQASM 3.0;
include "stdgates.inc";
gate u_with_phase q0 {
  h q0;
  gphase(0);
}
qubit[2] q;
ctrl @ u_with_phase q[0], q[1];
