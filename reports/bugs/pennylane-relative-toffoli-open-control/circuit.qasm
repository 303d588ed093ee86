OPENQASM 3.0;
include "stdgates.inc";
@qdiff multi_controlled {"gate": "x", "values": [0, 0, 1], "angles": [], "targets": 1, "work": 0, "dirty": false}
gate multi_controlled q0, q1, q2, q3 {
  negctrl(2) @ ctrl @ x q0, q1, q2, q3;
}
qubit[4] q;
h q[1];
multi_controlled q[2], q[0], q[1], q[3];
