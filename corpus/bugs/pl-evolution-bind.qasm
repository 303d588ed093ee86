// bind_new_parameters raises IndexError on an Evolution of a scaled operator.
// tags: bug, pennylane, qasm3
// expect: 0 = 1
// route: pennylane+bind
OPENQASM 3.0;
include "stdgates.inc";
@qdiff evolution {"terms": [["I", 0.5]], "time": 0.0}
gate evolution q0 {
  gphase(0);
}
qubit[1] q;
evolution q[0];
