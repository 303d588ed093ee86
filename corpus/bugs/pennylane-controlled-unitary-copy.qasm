// In PennyLane 0.45.1, a rebound copy of ControlledQubitUnitary loses its control values.
// tags: bug, pennylane, qasm3
// expect: 10 = 1
// route: pennylane+modifiers
OPENQASM 3.0;
include "stdgates.inc";
@qdiff matrix {"rows": [[[0.0, 0.0], [1.0, 0.0]], [[1.0, 0.0], [0.0, 0.0]]]}
gate matrix q0 {
  rz(pi/2) q0;
  ry(pi) q0;
  rz(-pi/2) q0;
  gphase(pi/2);
}
qubit[2] q;
negctrl @ matrix q[0], q[1];
