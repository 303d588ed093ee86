OPENQASM 3.0;
include "stdgates.inc";
@qdiff multiplexed_rotation {"axis": "z", "angles": [3.141592653589793]}
gate multiplexed_rotation q0 {
  rz(pi) q0;
}
qubit[1] q;
inv @ multiplexed_rotation q[0];
