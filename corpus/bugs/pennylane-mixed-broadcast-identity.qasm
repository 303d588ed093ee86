// PennyLane 0.45.1's default.mixed crashes on this if each angle is given in three rows.
// tags: bug, pennylane, qasm3
// route: pennylane:default.mixed,values=rows
// expect: 1 = 1
OPENQASM 3.0;
include "stdgates.inc";
@qdiff pauli_rotation {"pauli": "I", "angle": 0.0}
gate pauli_rotation q0 {
  gphase(0);
}
qubit[1] q;
pauli_rotation q[0];
rx(pi) q[0];
