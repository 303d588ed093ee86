OPENQASM 3.0;
include "stdgates.inc";
@qdiff comparator {"width": 1, "value": 0, "geq": true, "fresh": true}
gate comparator q0, q1 {
  x q1;
}
qubit[2] q;
comparator q[1], q[0];
