OPENQASM 3.0;
include "stdgates.inc";
@qdiff multi_controlled {"gate": "x", "values": [0], "angles": [], "targets": 2, "work": 0, "dirty": false}
gate multi_controlled q0, q1, q2 {
  negctrl @ x q0, q1;
  negctrl @ x q0, q2;
}
qubit[3] q;
multi_controlled q[2], q[1], q[0];
