// PennyLane 0.45.1's ApproxTimeEvolution drops the phase of an identity term.
// tags: bug, pennylane, qasm3
// expect: 00 = 1/2, 01 = 1/2
// route: pennylane+modifiers
OPENQASM 3.0;
include "stdgates.inc";
@qdiff product_formula {"terms": [["Z", 1.0], ["I", 1.0]], "time": 3.141592653589793, "order": 1, "steps": 2}
gate product_formula q0 {
  rz(pi) q0;
  gphase(-pi/2);
  rz(pi) q0;
  gphase(-pi/2);
}
qubit[2] q;
h q[0];
ctrl @ product_formula q[0], q[1];
