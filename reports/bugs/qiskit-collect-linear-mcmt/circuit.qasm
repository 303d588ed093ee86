OPENQASM 3.0;
include "stdgates.inc";
@qdiff multi_controlled {"gate": "sx", "values": [0], "angles": [], "targets": 2, "work": 0, "dirty": true}
gate multi_controlled q0, q1, q2 {
  negctrl @ sx q0, q1;
  negctrl @ sx q0, q2;
}
qubit[4] q;
h q[3];
ctrl @ multi_controlled q[2], q[0], q[3], q[1];
