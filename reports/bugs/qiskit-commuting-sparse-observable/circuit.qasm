OPENQASM 3.0;
include "stdgates.inc";
@qdiff evolution {"terms": [["I", 1.0]], "time": 0.0}
gate evolution q0 {
  gphase(0);
}
qubit[2] q;
ctrl @ evolution q[0], q[1];
