OPENQASM 3.0;
include "stdgates.inc";
@qdiff evolution {"terms": [["I", 1.0]], "time": 3.141592653589793}
gate evolution q0 {
  gphase(-pi);
}
qubit[2] q;
h q[1];
ctrl @ evolution q[1], q[0];
