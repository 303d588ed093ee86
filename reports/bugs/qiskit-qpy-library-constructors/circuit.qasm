OPENQASM 3.0;
include "stdgates.inc";
@qdiff multiplier {"a": 1, "b": 1, "c": 1, "fresh": true}
gate multiplier q0, q1, q2 {
  ctrl(2) @ x q0, q1, q2;
}
qubit[3] q;
multiplier q[0], q[1], q[2];
